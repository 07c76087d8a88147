"""Keeping a session alive while it is used, and noticing when one has ended."""

from collections.abc import Collection
from typing import Final, NamedTuple

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection
from django.http import HttpRequest
from django.middleware.csrf import CSRF_SECRET_LENGTH
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts.models import User

RENEWED_ON: Final = "renewed_on"

_SESSION: Final = (
    "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"
)
_PASSWORD: Final = "SELECT password FROM accounts_user WHERE id = %s AND is_active"  # noqa: S105


class SignIn(NamedTuple):
    """What a socket was opened with. It outlives the request in which Django checked that."""

    session_key: str
    user_id: int
    password_hash: str


def sign_in_of(session_key: str) -> SignIn | None:
    """Check a session as Django would. Its models cost too much when thousands reconnect."""
    with connection.cursor() as cursor:
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        cursor.execute(_SESSION, [session_key, now])
        session = SessionStore().decode(row[0]) if (row := cursor.fetchone()) else {}
        if SESSION_KEY not in session:
            return None
        cursor.execute(_PASSWORD, [user_id := int(session[SESSION_KEY])])
        if (row := cursor.fetchone()) is None:
            return None
    expected = User(password=row[0]).get_session_auth_hash()
    is_current = constant_time_compare(session.get(HASH_SESSION_KEY, ""), expected)
    return SignIn(session_key, user_id, row[0]) if is_current else None


def ended_among(sign_ins: Collection[SignIn]) -> set[SignIn]:
    """Return the sign-ins that have ended: by signing out, a new password, or deletion."""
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
    """Change the session, so that Django saves it and sends its cookie again."""
    request.session[RENEWED_ON] = today()


def today() -> str:
    return timezone.now().date().isoformat()


def keep_csrf_token(request: HttpRequest, **_signal: object) -> None:
    """Undo Django's change of token on signing in, which would break every page that is open.

    A token that someone planted beforehand is no use to them: Django checks each post's origin
    too, and the session's cookie is not sent with another site's posts.
    """
    token = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
    if len(token) == CSRF_SECRET_LENGTH and token.isascii() and token.isalnum():
        request.META["CSRF_COOKIE"] = token
