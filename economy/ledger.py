"""The one way in which coins move."""

import hashlib
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import Final, NamedTuple

from django.db import transaction
from django.db.models import OuterRef, Subquery

from accounts.models import User
from common.db.bulk_updates import set_each
from economy.models import Account, Batch, Transfer


class AccountRef(NamedTuple):
    """Names an account."""

    kind: str
    user_id: int | None = None


HOUSE: Final = AccountRef(Account.Kind.HOUSE)
MINT: Final = AccountRef(Account.Kind.MINT)


def available(user_id: int) -> AccountRef:
    return AccountRef(Account.Kind.AVAILABLE, user_id)


def frozen(user_id: int) -> AccountRef:
    return AccountRef(Account.Kind.FROZEN, user_id)


class Posting(NamedTuple):
    """A transfer that has yet to be posted."""

    kind: Transfer.Kind
    source: AccountRef
    target: AccountRef
    coins: int


class Wallet(NamedTuple):
    available: int = 0
    frozen: int = 0

    @property
    def total(self) -> int:
        return self.available + self.frozen


class InsufficientCoins(Exception):
    """A player has too few coins."""

    def __init__(self, user_id: int) -> None:
        super().__init__(f"user {user_id} has too few coins")
        self.user_id = user_id


class KeyReused(Exception):
    """Other transfers have been posted under this key."""


def wallet_of(user_id: int) -> Wallet:
    balances = Account.objects.filter(user_id=user_id).values_list("kind", "balance")
    return Wallet(**{kind: balance or 0 for kind, balance in balances})


def able_to_pay(user_ids: Iterable[int], coins: int) -> set[int]:
    accounts = Account.objects.filter(user__in=user_ids, kind=Account.Kind.AVAILABLE)
    return set(filter(None, accounts.filter(balance__gte=coins).values_list("user", flat=True)))


def available_coins(user: OuterRef) -> Subquery:
    """Return a user's available coins as a subquery, for another app's query."""
    return Subquery(
        Account.objects.filter(user=user, kind=Account.Kind.AVAILABLE).values("balance")
    )


def lock_wallet(user_id: int) -> Wallet:
    """Lock the wallet until the transaction ends, and return it."""
    return lock_wallets([user_id])[user_id]


def lock_wallets(user_ids: Collection[int]) -> dict[int, Wallet]:
    lock_accounts(user_ids)
    return {user_id: wallet_of(user_id) for user_id in user_ids}


def erased_among(user_ids: Iterable[int]) -> set[int]:
    """Return which of these users are deleted. Lock their wallets first, as deleting does."""
    erased = User.objects.filter(pk__in=list(user_ids)).exclude(erased_at=None)
    return set(erased.values_list("pk", flat=True))


@transaction.atomic
def post(key: str, postings: Sequence[Posting]) -> bool:
    """Post all of them or none. False if this very batch was posted before."""
    purses = {purse for posting in postings for purse in (posting.source, posting.target)}
    accounts = lock_accounts({purse.user_id for purse in purses if purse.user_id is not None})
    for purse in purses & {HOUSE, MINT}:
        accounts[purse] = Account.objects.get_or_create(kind=purse.kind)[0]
    transfers = [
        Transfer(kind=kind, source=accounts[source], target=accounts[target], coins=coins)
        for kind, source, target, coins in postings
    ]
    digest = digest_of((t.kind, t.source_id, t.target_id, t.coins) for t in transfers)
    batch, is_new = Batch.objects.get_or_create(key=key, defaults={"digest": digest})
    if batch.digest != digest:
        raise KeyReused(key)
    if is_new:
        _rebalance(transfers)
        for transfer in transfers:
            transfer.batch = batch
        Transfer.objects.bulk_create(transfers)
    return is_new


def change_in(key: str, user_id: int) -> int:
    """What the batch with this key added to the player's coins."""
    moves = Transfer.objects.filter(batch__key=key)
    return sum(
        coins * ((target == user_id) - (source == user_id))
        for source, target, coins in moves.values_list("source__user", "target__user", "coins")
    )


def digest_of(transfers: Iterable[tuple[str, int, int, int]]) -> str:
    lines = sorted(" ".join(map(str, transfer)) for transfer in transfers)
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()


def lock_accounts(user_ids: Collection[int]) -> dict[AccountRef, Account]:
    """Lock both accounts of each player in the order of their ids, opening any that are missing."""
    purses = [purse(user_id) for user_id in sorted(user_ids) for purse in (available, frozen)]
    accounts = Account.objects.filter(user_id__in=user_ids).select_for_update(no_key=True)
    if len(locked := accounts.order_by("pk")) < len(purses):
        Account.objects.bulk_create(
            [Account(kind=kind, user_id=user_id, balance=0) for kind, user_id in purses],
            ignore_conflicts=True,
        )
        locked = accounts.order_by("pk")
    return {AccountRef(account.kind, account.user_id): account for account in locked}


def _rebalance(transfers: Sequence[Transfer]) -> None:
    changes: Counter[Account] = Counter()
    for transfer in transfers:
        changes[transfer.source] -= transfer.coins
        changes[transfer.target] += transfer.coins
    balances = {}
    for account, change in changes.items():
        if account.user_id is not None and account.balance is not None:
            if account.balance + change < 0:
                raise InsufficientCoins(account.user_id)
            balances[account.pk] = account.balance + change
    set_each(Account, "balance", balances)
