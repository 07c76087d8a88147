"""Each player's inbox: what was done to them, why, and where to see it."""

from collections.abc import Iterable
from typing import Any

from accounts.models import InboxMessage, User
from common.bilingual import LazyText, in_both_languages


def tell(
    user_ids: Iterable[int], words: LazyText, url: str = "", reason: str = "", cause: str = ""
) -> None:
    chinese, english = in_both_languages(words)
    readers = User.objects.filter(pk__in=list(user_ids), erased_at=None).order_by("pk")
    InboxMessage.objects.bulk_create(
        InboxMessage(
            user_id=user_id, words_zh=chinese, words_en=english, url=url, reason=reason, cause=cause
        )
        for user_id in readers.values_list("pk", flat=True)
    )


def reasons_by_cause(user_id: int) -> dict[str, str]:
    """The reasons that the player was given for changes to their coins and rating."""
    explained = InboxMessage.objects.filter(user=user_id).exclude(cause="")
    return dict(explained.values_list("cause", "reason"))


def move_inbox(guest_id: int, user_id: int, **_signal: Any) -> None:
    InboxMessage.objects.filter(user=guest_id).update(user=user_id)
