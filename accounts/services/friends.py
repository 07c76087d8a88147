"""Asking, accepting, ending and blocking. Each can be sent twice, and holds both players' locks."""

from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from typing import Any, Final

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Block, Friendship, InboxMessage, LastSeen, User
from accounts.services.blocks import blocked_with
from accounts.services.inbox import tell
from common.db.locks import named_lock
from common.refusals import NotAllowed

MOST_FRIENDS: Final = 500
MOST_BLOCKS: Final = 500
REQUESTS_A_DAY: Final = 30
DAY: Final = timedelta(days=1)
REQUESTS_LAST: Final = timedelta(days=30)
"""So a declined one is not seen again for that long."""

State = Friendship.State


def friendships() -> QuerySet[Friendship]:
    return Friendship.objects.filter(state=State.FRIENDS)


def are_friends(user_id: int, other_id: int) -> bool:
    return friendships().filter(user=user_id, other=other_id).exists()


def requests_to(user: User) -> QuerySet[Friendship]:
    return _recent().filter(other=user, state=State.ASKED)


def requests_by(user: User) -> QuerySet[Friendship]:
    return _recent().filter(user=user, state__in=(State.ASKED, State.DECLINED))


def _recent() -> QuerySet[Friendship]:
    return Friendship.objects.filter(asked_at__gt=timezone.now() - REQUESTS_LAST)


@contextmanager
def both_locked(*user_ids: int) -> Iterator[None]:
    with ExitStack() as stack:
        for user_id in sorted(user_ids):
            stack.enter_context(named_lock(f"friends:{user_id}"))
        yield


def ask(user: User, other: User) -> None:
    """Send a request. If the other has sent one too, they become friends."""
    with both_locked(user.pk, other.pk):
        other.refresh_from_db()
        if other == user or not other.is_registered:
            raise NotAllowed(_("Only another registered player can be your friend."))
        if user.blocks.filter(other=other).exists():
            raise NotAllowed(_("You have blocked %s. Unblock them first.") % other)
        if are_friends(user.pk, other.pk):
            return
        if requests_by(other).filter(other=user).exists():
            _befriend(user, other)
        elif not requests_by(user).filter(other=other).exists():
            _send_request(user, other)


def accept(user: User, other: User) -> None:
    with both_locked(user.pk, other.pk):
        if requests_to(user).filter(user=other).exists():
            _befriend(user, other)
        elif not are_friends(user.pk, other.pk):
            raise NotAllowed(_("That request has been withdrawn."))


def _send_request(user: User, other: User) -> None:
    """Asking again within a day sends no second message."""
    _require_room(user)
    today = user.friendships.filter(asked_at__gt=timezone.now() - DAY)
    is_repeat = today.filter(other=other).exists()
    if today.count() >= REQUESTS_A_DAY and not is_repeat:
        raise NotAllowed(_("You can send %d requests a day.") % REQUESTS_A_DAY)
    state = State.DECLINED if other.pk in blocked_with(user.pk) else State.ASKED
    user.friendships.update_or_create(
        other=other, defaults={"state": state, "asked_at": timezone.now()}
    )
    if is_repeat:
        return
    tell(
        [other.pk],
        lambda: _("%s would like to be your friend.") % user,
        reverse("friends"),
        sender=user,
    )


def _befriend(user: User, asker: User) -> None:
    _require_room(user)
    if friendships().filter(user=asker).count() >= MOST_FRIENDS:
        raise NotAllowed(_("%s has as many friends as a player can have.") % asker)
    for one, other in ((user, asker), (asker, user)):
        one.friendships.update_or_create(other=other, defaults={"state": State.FRIENDS})
    user.inbox.filter(sender=asker).update(is_read=True)
    tell([asker.pk], lambda: _("%s is now your friend.") % user, reverse("friends"), sender=user)


def _require_room(user: User) -> None:
    if friendships().filter(user=user).count() >= MOST_FRIENDS:
        raise NotAllowed(_("You can have %d friends. Remove one first.") % MOST_FRIENDS)


def end(user: User, other: User) -> None:
    """End a friendship, withdraw a request or decline one. What either has sent goes too."""
    with both_locked(user.pk, other.pk):
        user.friendships.filter(other=other).update(state=State.ENDED)
        theirs = other.friendships.filter(other=user)
        theirs.filter(state=State.FRIENDS).update(state=State.ENDED)
        theirs.filter(state=State.ASKED).update(state=State.DECLINED)
        InboxMessage.objects.filter(
            Q(user=user, sender=other) | Q(user=other, sender=user)
        ).delete()


def block(user: User, other: User) -> None:
    with both_locked(user.pk, other.pk):
        if other == user:
            raise NotAllowed(_("You cannot block yourself."))
        if user.blocks.exclude(other=other).count() >= MOST_BLOCKS:
            raise NotAllowed(_("You can block %d players. Unblock one first.") % MOST_BLOCKS)
        end(user, other)
        user.blocks.get_or_create(other=other)


def unblock(user: User, other: User) -> None:
    user.blocks.filter(other=other).delete()


def move_blocks(guest_id: int, user_id: int, **_signal: Any) -> None:
    """A blocked guest does not get away by signing in."""
    user = User.objects.get(pk=user_id)
    for blocker in User.objects.filter(blocks__other=guest_id).exclude(pk=user_id).order_by("pk"):
        blocker.blocks.filter(other=guest_id).delete()
        block(blocker, user)


def note_online(user_ids: Collection[int]) -> None:
    registered = User.objects.filter(pk__in=user_ids, is_guest=False, erased_at=None).order_by("pk")
    LastSeen.objects.bulk_create(
        (LastSeen(user=each, at=timezone.now()) for each in registered.only("pk")),
        update_conflicts=True,
        unique_fields=["user"],
        update_fields=["at"],
    )


def forget_ties(user: User) -> None:
    """Delete all that links a deleted account to other players."""
    with both_locked(user.pk):
        for model in (Friendship, Block):
            model.objects.filter(Q(user=user) | Q(other=user)).delete()
        user.sent.all().delete()
        LastSeen.objects.filter(user=user).delete()


def forget_old_requests() -> None:
    ended = Friendship.objects.filter(state=State.ENDED).exclude(asked_at__gt=timezone.now() - DAY)
    ended.delete()
    lapsed = Friendship.objects.filter(asked_at__lte=timezone.now() - REQUESTS_LAST)
    lapsed.exclude(state=State.FRIENDS).delete()


def ties_of(user: User) -> dict[int, str]:
    """Return, by id, what others are to the user: a `friend`, `asked`, `asking` or `blocked`."""
    lists = {
        "asked": requests_by(user).values_list("other", flat=True),
        "asking": requests_to(user).values_list("user", flat=True),
        "friend": friendships().filter(user=user).values_list("other", flat=True),
        "blocked": user.blocks.values_list("other", flat=True),
    }
    return {user_id: tie for tie, user_ids in lists.items() for user_id in user_ids}
