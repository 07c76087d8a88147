"""Who is kept from whom. A block works both ways, and the blocked player is never told of it."""

from collections.abc import Collection
from typing import Any

from django.db.models import Q

from accounts.models import Block


def blocked_with(user_id: int) -> set[int]:
    """Return those whom the user has blocked, or been blocked by."""
    either = Block.objects.filter(Q(user=user_id) | Q(other=user_id))
    return {each for both in either.values_list("user", "other") for each in both} - {user_id}


def blocks_between(some: Collection[int], others: Collection[int]) -> set[frozenset[int]]:
    either = Q(user__in=some, other__in=others) | Q(user__in=others, other__in=some)
    return set(map(frozenset, Block.objects.filter(either).values_list("user", "other")))


def move_blocks(guest_id: int, user_id: int, **_signal: Any) -> None:
    """A blocked guest does not get away by signing in."""
    blockers = Block.objects.filter(other=guest_id).exclude(user=user_id)
    Block.objects.bulk_create(
        (Block(user_id=each, other_id=user_id) for each in blockers.values_list("user", flat=True)),
        ignore_conflicts=True,
    )
