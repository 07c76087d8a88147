"""Tokens for the API. Only a digest is stored, so a token is shown once."""

import hashlib
import secrets
from typing import Final

from accounts.models import ApiToken, User

MAX_TOKENS: Final = 10


def issue_token(user: User, label: str) -> str:
    token = f"sj_{secrets.token_urlsafe(32)}"
    ApiToken.objects.create(user=user, label=label, digest=_digest(token))
    return token


def user_with_token(token: str) -> User | None:
    return User.objects.filter(tokens__digest=_digest(token), is_active=True).first()


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
