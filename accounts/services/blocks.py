"""Who is kept from whom. A block works both ways, and the blocked player is never told of it."""

from collections.abc import Collection

from django.db.models import Q

from accounts.models import Block


def blocked_with(user_id: int) -> set[int]:
    """Return those whom the user has blocked, or been blocked by."""
    either = Block.objects.filter(Q(user=user_id) | Q(other=user_id))
    return {each for both in either.values_list("user", "other") for each in both} - {user_id}


def blocks_between(some: Collection[int], others: Collection[int]) -> set[tuple[int, int]]:
    """Return each as who blocked, and whom."""
    either = Q(user__in=some, other__in=others) | Q(user__in=others, other__in=some)
    return set(Block.objects.filter(either).values_list("user", "other"))
