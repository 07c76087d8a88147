import secrets

from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.mfa.models import Authenticator
from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.access import user_of
from accounts.models import User
from accounts.tokens import revoke_all_tokens


def create_guest(nickname: str = "") -> User:
    return User.objects.create_user(
        f"guest-{secrets.token_hex(8)}",
        nickname=nickname or _("Guest %d") % (1000 + secrets.randbelow(9000)),
        is_guest=True,
        last_login=timezone.now(),
    )


def identify(request: HttpRequest, nickname: str = "") -> User:
    """The visitor's user. A newcomer is signed in as a guest, and a guest may take a new name.

    An address that has made too many guests gets allauth's page for too many requests.
    """
    user = user_of(request)
    if user is None:
        if refusal := ratelimit.consume_or_429(request, action="new_guest"):
            raise ImmediateHttpResponse(refusal)
        user = create_guest(nickname)
        login(request, user)
    elif user.is_guest:
        user.nickname, user.last_login = nickname or user.nickname, timezone.now()
        user.save(update_fields=["nickname", "last_login"])
    return user


@transaction.atomic
def erase_user(user: User) -> None:
    """Keep only the id, to which other people's rounds and the ledger refer."""
    EmailAddress.objects.filter(user=user).delete()
    Authenticator.objects.filter(user=user).delete()
    revoke_all_tokens(user)
    user.groups.clear()
    user.user_permissions.clear()
    user.username = f"deleted-{secrets.token_hex(8)}"
    user.nickname = user.email = user.first_name = user.last_name = ""
    user.is_active = user.is_staff = user.is_superuser = False
    user.last_login, user.erased_at = None, timezone.now()
    user.preferences = {}
    user.set_unusable_password()
    user.save()
