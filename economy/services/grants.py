"""Coins from the mint: the welcome grant, the daily bonus, and relief for the broke."""

from datetime import datetime, time, timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.services.club import current_club, site_today
from economy import ledger
from economy.ledger import HOUSE, MINT, Posting, Wallet, available
from economy.models import Batch, Grants, Transfer


class Offers(NamedTuple):
    """What a player could claim now; 0 for nothing."""

    daily: int
    relief: int
    reliefs_left: int


def current_grants() -> Grants:
    return Grants.objects.first() or Grants()


def next_day() -> datetime:
    """When bonuses are renewed: at midnight in the site's time zone, whatever the player's."""
    zone = current_club().zone
    return datetime.combine(timezone.localdate(timezone=zone) + timedelta(days=1), time(), zone)


def offers_to(user_id: int, wallet: Wallet) -> Offers:
    grants = current_grants()
    if grants.set_by_id == user_id:
        return Offers(0, 0, 0)
    today = _today()
    # What a deleted account claimed today counts against the one that follows it.
    user_ids = [user_id, *User.objects.filter(successors=user_id).values_list("pk", flat=True)]
    dailies = {_daily_key(each, today) for each in user_ids}
    reliefs = {
        _relief_key(each, today, n) for each in user_ids for n in range(grants.reliefs_a_day)
    }
    claimed = set(Batch.objects.filter(key__in=dailies | reliefs).values_list("key", flat=True))
    has_had_daily = bool(claimed & dailies)
    left = max(0, grants.reliefs_a_day - len(claimed & reliefs))
    is_relieved = left > 0 and wallet.total < grants.relief_below
    return Offers(0 if has_had_daily else grants.daily, grants.relief if is_relieved else 0, left)


def welcome(user: User, **_: Any) -> None:
    """Give the welcome grant, if it is still due. This is called at every sign-in."""
    key = f"user:{user.pk}:welcome"
    is_new = user.is_registered and not user.has_predecessor
    if is_new and not Batch.objects.filter(key=key).exists():
        grants = current_grants()
        if grants.set_by_id != user.pk:
            _mint(key, Transfer.Kind.WELCOME, user.pk, grants.welcome)


@transaction.atomic
def claim_daily(user_id: int) -> int:
    coins = offers_to(user_id, ledger.lock_wallet(user_id)).daily
    return _mint(_daily_key(user_id, _today()), Transfer.Kind.DAILY, user_id, coins)


@transaction.atomic
def claim_relief(user_id: int) -> int:
    offers = offers_to(user_id, ledger.lock_wallet(user_id))
    key = _relief_key(user_id, _today(), current_grants().reliefs_a_day - offers.reliefs_left)
    return _mint(key, Transfer.Kind.RELIEF, user_id, offers.relief)


@transaction.atomic
def close_wallet(user_id: int) -> None:
    """Give a deleted player's coins to the house."""
    if coins := ledger.lock_wallet(user_id).available:
        posting = Posting(Transfer.Kind.CLOSING, available(user_id), HOUSE, coins)
        ledger.post(f"user:{user_id}:closing", [posting])


def _mint(key: str, kind: Transfer.Kind, user_id: int, coins: int) -> int:
    is_due = coins and not ledger.erased_among([user_id])
    is_granted = is_due and ledger.post(key, [Posting(kind, MINT, available(user_id), coins)])
    return coins if is_granted else 0


def _daily_key(user_id: int, day: str) -> str:
    return f"user:{user_id}:daily:{day}"


def _relief_key(user_id: int, day: str, number: int) -> str:
    return f"user:{user_id}:relief:{day}:{number}"


def _today() -> str:
    return site_today().isoformat()
