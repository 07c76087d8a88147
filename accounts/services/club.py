"""The site's own settings, and who they keep out."""

from collections.abc import Collection
from datetime import date

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import Club, User
from common.db.sql import rows_of


def current_club() -> Club:
    """Read it afresh, so that closing the site takes effect in every process at once."""
    return Club.objects.first() or Club()


def stored_club() -> Club:
    return Club.objects.get_or_create(pk=1)[0]


def club_of(request: HttpRequest) -> Club:
    """Return the club as `club_middleware` read it for this request."""
    return getattr(request, "club", None) or current_club()


def admits(club: Club, user: User | None) -> bool:
    return not club.is_members_only or (user is not None and user.is_member)


def admitted_players() -> QuerySet[User]:
    """Return the registered players whom the site lets in."""
    players = User.objects.filter(is_active=True, is_guest=False)
    if current_club().is_members_only:
        return players.filter(Q(standing=User.Standing.MEMBER) | Q(is_staff=True))
    return players


def kept_out_among(user_ids: Collection[int | None]) -> set[int | None]:
    """Return those of these ids that the site does not admit. None is a stranger's."""
    if not rows_of("SELECT 1 FROM accounts_club WHERE access != %s", Club.Access.ANYONE.value):
        return set()
    users = User.objects.filter(pk__in=[each for each in user_ids if each is not None])
    return set(user_ids) - {each.pk for each in users if each.is_member}


def site_today() -> date:
    """Return the date in the site's time zone, whatever the visitor's."""
    return timezone.localdate(timezone=current_club().zone)
