"""Keeping a session alive while it is used, and noticing when one has ended."""

from collections.abc import Collection
from typing import Final, NamedTuple

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from django.http import HttpRequest
from django.middleware.csrf import CSRF_SECRET_LENGTH
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts.models import User
from common.db.sql import placeholders, rows_of

RENEWED_ON: Final = "renewed_on"

_SESSIONS: Final = """
    SELECT session_key, session_data FROM django_session
    WHERE expire_date > %s AND session_key IN ({})"""
_ACTIVE_USERS: Final = "SELECT id, password FROM accounts_user WHERE is_active AND id IN ({})"


class SignIn(NamedTuple):
    """What a socket was opened with. It outlives the request in which Django checked that."""

    session_key: str
    user_id: int
    password_hash: str


def sign_in_of(session_key: str) -> SignIn | None:
    """Check a session as Django would. Its models cost too much when thousands reconnect."""
    stored = _live_sessions([session_key]).get(session_key)
    session = SessionStore().decode(stored) if stored else {}
    user_id = int(session.get(SESSION_KEY, 0))
    if (password := _password_hashes([user_id]).get(user_id)) is None:
        return None
    expected = User(password=password).get_session_auth_hash()
    is_current = constant_time_compare(session.get(HASH_SESSION_KEY, ""), expected)
    return SignIn(session_key, user_id, password) if is_current else None


def ended_among(sign_ins: Collection[SignIn]) -> set[SignIn]:
    """Return the sign-ins that have ended: by signing out, a new password, or deletion."""
    sessions = _live_sessions([each.session_key for each in sign_ins])
    hashes = _password_hashes([each.user_id for each in sign_ins])
    return {
        each
        for each in sign_ins
        if each.session_key not in sessions or hashes.get(each.user_id) != each.password_hash
    }


def _live_sessions(keys: list[str]) -> dict[str, str]:
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    return dict(rows_of(_SESSIONS.format(placeholders(keys)), now, *keys))


def _password_hashes(user_ids: list[int]) -> dict[int, str]:
    return dict(rows_of(_ACTIVE_USERS.format(placeholders(user_ids)), *user_ids))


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
