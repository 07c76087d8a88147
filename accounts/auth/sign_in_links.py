"""One-time links that sign a player in: for members without email, and for forgotten passwords."""

import secrets
from collections.abc import Iterable
from datetime import timedelta
from typing import Final

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.auth.api_tokens import revoke_all_tokens
from accounts.models import SignInLink, User
from accounts.services.users import REPEATS_WITHIN

MAKE_SIGN_IN_LINKS: Final = "console.make_sign_in_links"
FIRST_LINK_LIFE: Final = timedelta(days=30)
"""Long enough for a printed sheet to reach the next club evening."""
LATER_LINK_LIFE: Final = timedelta(days=3)
NONCE_LENGTH: Final = 12


def may_make_link(staff: User, player: User) -> bool:
    """Whoever makes a link could use it, so only a superuser makes one for staff.

    Nobody makes their own, or a session alone would be enough to change the password.
    """
    outranks = staff.is_superuser or not (player.is_staff or player.is_superuser)
    return staff.is_staff and staff.has_perm(MAKE_SIGN_IN_LINKS) and outranks and staff != player


def life_of_link(player: User) -> timedelta:
    return LATER_LINK_LIFE if player.last_login else FIRST_LINK_LIFE


def make_links(players: Iterable[User], staff: User, sheet: str) -> None:
    """Make a link for each player, in place of any that they had."""
    links = [
        SignInLink(
            user=each,
            nonce=secrets.token_hex(NONCE_LENGTH // 2),
            password_stamp=each.get_session_auth_hash(),
            made_by=staff,
            sheet=sheet,
            expires_at=timezone.now() + life_of_link(each),
        )
        for each in players
    ]
    renewed = ["nonce", "password_stamp", "made_by", "sheet", "expires_at", "used_at", "used_from"]
    SignInLink.objects.bulk_create(
        links, update_conflicts=True, unique_fields=["user"], update_fields=renewed
    )


def unexpired_links() -> QuerySet[SignInLink]:
    links = SignInLink.objects.filter(expires_at__gt=timezone.now(), user__is_active=True)
    return links.select_related("user", "made_by")


def path_of(link: SignInLink) -> str:
    return reverse("sign_in_link", args=[_key_of(link)])


def link_with_key(key: str) -> SignInLink | None:
    """Return the link, used or not. Its maker must still be allowed to make it."""
    link = unexpired_links().filter(nonce=key[:NONCE_LENGTH]).first()
    is_genuine = link and constant_time_compare(key, _key_of(link))
    return link if link and is_genuine and may_make_link(link.made_by, link.user) else None


def is_unspent(link: SignInLink) -> bool:
    """A new password ends a link too."""
    return link.used_at is None and link.password_stamp == link.user.get_session_auth_hash()


def is_link_of(user: User, key: str) -> bool:
    """Whether the key was made for this user, even if it no longer works."""
    return SignInLink.objects.filter(user=user, nonce=key[:NONCE_LENGTH]).exists()


@transaction.atomic
def spend(link: SignInLink, browser: str) -> User | None:
    """Use the link up, and return its player. A second press in one browser counts as the first.

    It ends the old password and every other session. So a lost phone is shut out, and nobody
    can use a player's link without their noticing.
    """
    now = timezone.now()
    used_from = salted_hmac("link-user", browser, algorithm="sha256").hexdigest()
    same = SignInLink.objects.filter(pk=link.pk, nonce=link.nonce)
    if is_unspent(link) and same.filter(used_at=None).update(used_at=now, used_from=used_from):
        link.user.was_let_in_by_staff |= not link.made_by.is_superuser
        _sign_out_everywhere(link.user)
    is_theirs = same.filter(used_from=used_from, used_at__gt=now - REPEATS_WITHIN).exists()
    return User.objects.get(pk=link.user_id) if is_theirs else None


def shut_out_link_makers(user: User) -> None:
    """End every way in that staff could have kept by using this player's link themselves."""
    EmailAddress.objects.filter(user=user).delete()
    user.email, user.was_let_in_by_staff = "", False
    _sign_out_everywhere(user)


def _sign_out_everywhere(user: User) -> None:
    user.set_unusable_password()
    user.save(update_fields=["password", "email", "was_let_in_by_staff"])
    revoke_all_tokens(user)


def _key_of(link: SignInLink) -> str:
    return link.nonce + salted_hmac("sign-in-link", link.nonce, algorithm="sha256").hexdigest()[:24]
