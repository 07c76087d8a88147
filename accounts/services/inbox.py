"""Each player's inbox: what was done to them, why, and where to see it."""

from collections.abc import Collection, Iterable
from datetime import timedelta
from typing import Any

from django.db.models import Count, Max, Q, QuerySet
from django.utils import timezone

from accounts.models import InboxMessage, User
from accounts.services.blocks import blocked_with
from common.bilingual import LazyText, in_both_languages


def tell(
    user_ids: Iterable[int],
    words: LazyText,
    url: str = "",
    reason: str = "",
    cause: str = "",
    *,
    sender: User | None = None,
    shown_for: timedelta | None = None,
) -> None:
    """Write to these users. A message `shown_for` a time appears on every page meanwhile."""
    chinese, english = in_both_languages(words)
    readers = User.objects.filter(pk__in=list(user_ids), erased_at=None).order_by("pk")
    if sender:
        readers = readers.exclude(pk__in=blocked_with(sender.pk))
    InboxMessage.objects.bulk_create(
        InboxMessage(
            user_id=user_id,
            words_zh=chinese,
            words_en=english,
            url=url,
            reason=reason,
            cause=cause,
            sender=sender,
            shown_until=timezone.now() + shown_for if shown_for else None,
        )
        for user_id in readers.values_list("pk", flat=True)
    )


def on_show() -> QuerySet[InboxMessage]:
    return InboxMessage.objects.filter(is_read=False, shown_until__gt=timezone.now())


def inbox_revisions(user_ids: Collection[int]) -> dict[int, str]:
    """Return, for each user, a text that changes with their unread messages and those on show."""
    unread = InboxMessage.objects.filter(user__in=user_ids, is_read=False).values_list("user")
    shown = Count("pk", filter=Q(shown_until__gt=timezone.now()))
    return {user_id: str(rest) for user_id, *rest in unread.annotate(Max("pk"), shown=shown)}


def reasons_by_cause(user_id: int) -> dict[str, str]:
    """The reasons that the player was given for changes to their coins and rating."""
    explained = InboxMessage.objects.filter(user=user_id).exclude(cause="")
    return dict(explained.values_list("cause", "reason"))


def move_inbox(guest_id: int, user_id: int, **_signal: Any) -> None:
    InboxMessage.objects.filter(user=guest_id).update(user=user_id)
