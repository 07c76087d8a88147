import secrets
from datetime import timedelta
from typing import Final

from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.mfa.models import Authenticator
from django.contrib.auth import login
from django.core.cache import cache
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.access import user_of
from accounts.auth.api_tokens import revoke_all_tokens
from accounts.models import SignInLink, User
from accounts.services.friends import forget_ties
from accounts.services.succession import keep_marks_of_deleted
from common.db.locks import named_lock

REPEATS_WITHIN: Final = timedelta(seconds=30)
"""A form that comes again so soon is taken for the same one."""


def create_guest(nickname: str = "") -> User:
    return User.objects.create_user(
        f"guest-{secrets.token_hex(8)}",
        nickname=nickname or _("Guest %d") % (1000 + secrets.randbelow(9000)),
        is_guest=True,
        last_login=timezone.now(),
    )


def get_or_create_player(request: HttpRequest, nickname: str = "") -> User:
    """Return the visitor's user.

    A newcomer is signed in as a guest, and a guest may take a new name. An address that has made
    too many guests gets allauth's page for too many requests.
    """
    user = user_of(request)
    if user is None:
        user = _guest_for(request, nickname)
        login(request, user)
    elif user.is_guest:
        user.nickname, user.last_login = nickname or user.nickname, timezone.now()
        user.save(update_fields=["nickname", "last_login"])
    return user


def _guest_for(request: HttpRequest, nickname: str) -> User:
    """Create a guest.

    A double tap is two requests with no session and one form, and makes only one.
    """
    form = [request.META.get("CSRF_COOKIE") or secrets.token_hex(), request.path, request.POST]
    key = f"new-guest:{salted_hmac('new-guest', repr(form), algorithm='sha256').hexdigest()}"
    with named_lock(key):
        if guest := User.objects.filter(pk=cache.get(key, 0), is_guest=True).first():
            return guest
        if refusal := ratelimit.consume_or_429(request, action="new_guest"):
            raise ImmediateHttpResponse(refusal)
        guest = create_guest(nickname)
        cache.set(key, guest.pk, REPEATS_WITHIN.total_seconds())
        return guest


@transaction.atomic
def erase_user(user: User) -> None:
    """Keep only the id, to which other people's rounds and the ledger refer."""
    if user.is_registered:
        keep_marks_of_deleted(user)
    EmailAddress.objects.filter(user=user).delete()
    Authenticator.objects.filter(user=user).delete()
    revoke_all_tokens(user)
    SignInLink.objects.filter(user=user).delete()
    forget_ties(user)
    user.inbox.all().delete()
    user.groups.clear()
    user.user_permissions.clear()
    user.username = f"deleted-{secrets.token_hex(8)}"
    user.nickname = user.note = user.email = user.first_name = user.last_name = ""
    user.is_active = user.is_staff = user.is_superuser = False
    user.last_login, user.erased_at = None, timezone.now()
    user.preferences, user.standing = {}, User.Standing.MEMBER
    user.set_unusable_password()
    user.save()
