"""One-time links that sign a player in: for members without email, and for forgotten passwords."""

import secrets
from collections.abc import Iterable
from datetime import timedelta
from typing import Final

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import SignInLink, User
from accounts.services.users import REPEATS_WITHIN

PERMISSION: Final = "console.make_sign_in_links"
FIRST_LINK_LIFE: Final = timedelta(days=30)
"""Long enough for a printed sheet to reach the next club evening."""
LATER_LINK_LIFE: Final = timedelta(days=3)
NONCE_LENGTH: Final = 12


def may_make_link(staff: User, player: User) -> bool:
    """Whoever makes a link could use it, so only a superuser makes one for staff."""
    outranks = staff.is_superuser or not (player.is_staff or player.is_superuser)
    return staff.is_staff and staff.has_perm(PERMISSION) and outranks


def life_of_link(player: User) -> timedelta:
    return LATER_LINK_LIFE if player.last_login else FIRST_LINK_LIFE


def make_links(players: Iterable[User], staff: User, sheet: str) -> None:
    """Make a link for each player, in place of any that they had."""
    links = [
        SignInLink(
            user=each,
            nonce=secrets.token_hex(NONCE_LENGTH // 2),
            made_by=staff,
            sheet=sheet,
            expires_at=timezone.now() + life_of_link(each),
        )
        for each in players
    ]
    renewed = ["nonce", "made_by", "sheet", "expires_at", "used_at", "used_from"]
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


def is_link_of(user: User, key: str) -> bool:
    """Whether the key was made for this user, even if it no longer works."""
    return SignInLink.objects.filter(user=user, nonce=key[:NONCE_LENGTH]).exists()


@transaction.atomic
def spend(link: SignInLink, browser: str) -> bool:
    """Use the link up. A second press from the same browser is taken for the first."""
    now = timezone.now()
    used_from = salted_hmac("link-user", browser, algorithm="sha256").hexdigest()
    same = SignInLink.objects.filter(pk=link.pk, nonce=link.nonce)
    same.filter(used_at=None).update(used_at=now, used_from=used_from)
    return same.filter(used_from=used_from, used_at__gt=now - REPEATS_WITHIN).exists()


def _key_of(link: SignInLink) -> str:
    """The key depends on the password, so a new password ends the link."""
    signed = f"{link.nonce}:{link.user.password}"
    return link.nonce + salted_hmac("sign-in-link", signed, algorithm="sha256").hexdigest()[:24]
