"""Inviting a friend to play, by a message that shows on whatever page they have open."""

from datetime import timedelta
from typing import Final

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services.friends import DAY, are_friends, both_locked
from accounts.services.inbox import tell
from accounts.services.sanctions import require_unsilenced
from common.bilingual import LazyText
from common.refusals import NotAllowed

INVITATIONS_A_DAY: Final = 200
SHOWN_FOR: Final = timedelta(minutes=10)


def invite(user: User, friend: User, words: LazyText, url: str) -> None:
    """The same invitation is not sent again while the last could still be on show."""
    require_unsilenced(user)
    with both_locked(user.pk, friend.pk):
        if not are_friends(user.pk, friend.pk):
            raise NotAllowed(_("You can invite only your friends."))
        if friend.pk in invited_to(user, url):
            return
        if user.sent.filter(shown_until__gt=timezone.now() - DAY).count() >= INVITATIONS_A_DAY:
            raise NotAllowed(_("You can send %d invitations a day.") % INVITATIONS_A_DAY)
        tell([friend.pk], words, url, sender=user, shown_for=SHOWN_FOR)


def invited_to(user: User, url: str) -> set[int]:
    lately = user.sent.filter(url=url, shown_until__gt=timezone.now())
    return set(lately.values_list("user", flat=True))
