"""Keeping a session alive while it is used, and noticing when one has ended."""

from collections.abc import Collection
from typing import Final, NamedTuple

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponseBase
from django.middleware.csrf import CSRF_SECRET_LENGTH
from django.utils import timezone

from accounts.access import View, user_of
from accounts.models import User

RENEWED_ON: Final = "renewed_on"


class SignIn(NamedTuple):
    """What a socket was opened with. It outlives the request in which Django checked that."""

    session_key: str
    user_id: int
    password_hash: str


def ended_among(sign_ins: Collection[SignIn]) -> set[SignIn]:
    """Those that were signed out, or whose account has a new password or has been deleted."""
    sessions = Session.objects.filter(
        pk__in=[each.session_key for each in sign_ins], expire_date__gt=timezone.now()
    )
    users = User.objects.filter(pk__in=[each.user_id for each in sign_ins], is_active=True)
    keys = set(sessions.values_list("pk", flat=True))
    hashes = dict(users.values_list("pk", "password"))
    return {
        each
        for each in sign_ins
        if each.session_key not in keys or hashes.get(each.user_id) != each.password_hash
    }


def renew(request: HttpRequest, **_signal: object) -> None:
    """Django saves a session that has changed, and sends its cookie again."""
    request.session[RENEWED_ON] = _today()


def renewal_middleware(get_response: View) -> View:
    """Each day's first visit gives a session its whole life again, and keeps a guest remembered.

    Django's `SESSION_SAVE_EVERY_REQUEST` would write to the database for every page.
    """

    def respond(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        # A request to the API has a user and no session, if it came with a token.
        user = user_of(request) if SESSION_KEY in request.session else None
        if user and request.session.get(RENEWED_ON) != _today():
            renew(request)
            if user.is_guest:
                guests = User.objects.filter(is_guest=True, is_active=True)
                guests.filter(pk=user.pk).update(last_login=timezone.now())
        return response

    return respond


def _today() -> str:
    return timezone.now().date().isoformat()


def keep_csrf_token(request: HttpRequest, **_signal: object) -> None:
    """Undo Django's change of token on signing in, which would break every page that is open.

    A token that someone planted beforehand is no use to them: Django checks each post's origin
    too, and the session's cookie is not sent with another site's posts.
    """
    token = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
    if len(token) == CSRF_SECRET_LENGTH and token.isascii() and token.isalnum():
        request.META["CSRF_COOKIE"] = token
