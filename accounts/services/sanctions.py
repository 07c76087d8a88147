"""What keeps a player from talking, playing or signing in."""

from typing import Final

from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Sanction, User
from common.refusals import NotAllowed

NO_PLAY: Final = (Sanction.Kind.SUSPEND, Sanction.Kind.BAN)


def in_force(*kinds: str) -> QuerySet[Sanction]:
    return Sanction.objects.filter(Q(until=None) | Q(until__gt=timezone.now()), kind__in=kinds)


def sanction_on(user_id: int, *kinds: str) -> Sanction | None:
    """Return the user's sanction of these kinds that lasts longest, if any is in force."""
    return in_force(*kinds).filter(user=user_id).order_by(F("until").desc(nulls_first=True)).first()


def is_silenced(user_id: int) -> bool:
    """Whether the user may put no words of their own before others, as under any sanction."""
    return in_force(*Sanction.Kind).filter(user=user_id).exists()


def require_unsilenced(user: User) -> None:
    if is_silenced(user.pk):
        raise NotAllowed(_("You cannot invite anyone while you are muted or suspended."))
