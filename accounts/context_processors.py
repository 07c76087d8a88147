from functools import cache

import msgspec
from django.conf import settings
from django.http import HttpRequest

from accounts.access import registered_user_of, user_of
from accounts.models import GUEST_MEMORY
from accounts.services.club import admits, club_of
from accounts.services.friends import friendships
from accounts.services.preferences import preferences_of


def site_facts(request: HttpRequest) -> dict[str, object]:
    club = club_of(request)
    return {
        "club": club,
        "is_admitted": admits(club, user_of(request)),
        "sends_mail": settings.SENDS_MAIL,
        "guest_days": GUEST_MEMORY.days,
    }


def my_inbox(request: HttpRequest) -> dict[str, object]:
    """Give templates the number of unread messages, which is counted only if shown."""
    user = user_of(request)
    return {"unread": lambda: user.inbox.filter(is_read=False).count() if user else 0}


def my_preferences(request: HttpRequest) -> dict[str, object]:
    return {"preferences": msgspec.to_builtins(preferences_of(user_of(request)))}


def my_friends(request: HttpRequest) -> dict[str, object]:
    """Tell templates whether the visitor has friends, for whose invitations a page then listens."""

    @cache
    def has_friends() -> bool:
        user = registered_user_of(request)
        return user is not None and friendships().filter(user=user).exists()

    return {"has_friends": lambda: has_friends()}
