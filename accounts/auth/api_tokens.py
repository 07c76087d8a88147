"""Tokens for the API. Only a digest is stored, so a token is shown once."""

import hashlib
import secrets
from typing import Final

from django.db import transaction

from accounts.models import ApiToken, Sanction, User
from accounts.services.sanctions import sanction_on

MAX_TOKENS: Final = 10


def issue_token(user: User, label: str) -> str | None:
    """Make a token. Return None if the user has too many, or already has one with this label."""
    with transaction.atomic():
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
        if user.tokens.count() >= MAX_TOKENS or user.tokens.filter(label=label).exists():
            return None
        token = f"sj_{secrets.token_urlsafe(32)}"
        ApiToken.objects.create(user=user, label=label, digest=_digest(token))
    return token


def revoke_token(user: User, token_id: str) -> None:
    for token in user.tokens.all():
        if str(token.pk) == token_id:
            token.delete()


def revoke_all_tokens(user: User) -> None:
    user.tokens.all().delete()


def user_with_token(token: str) -> User | None:
    user = User.objects.filter(tokens__digest=_digest(token), is_active=True).first()
    return None if user is None or sanction_on(user.pk, Sanction.Kind.BAN) else user


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
