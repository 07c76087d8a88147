"""The site's own settings, and who they keep out."""

from collections.abc import Collection

from django.http import HttpRequest

from accounts.models import Club, User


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


def kept_out_among(user_ids: Collection[int]) -> set[int]:
    """Return those of these ids that the site does not admit. 0 stands for a stranger."""
    if not current_club().is_members_only:
        return set()
    return set(user_ids) - {
        each.pk for each in User.objects.filter(pk__in=user_ids) if each.is_member
    }
