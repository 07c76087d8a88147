"""Checking the books against themselves. Run it on one snapshot."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import groupby

from django.db.models import QuerySet

from economy.ledger import digest_of
from economy.models import Account, Batch, Transfer


def net_transfers(transfers: QuerySet[Transfer], before: Mapping[int, int]) -> Counter[int]:
    """Return what each account has gained, from these transfers and before them."""
    net = Counter(before)
    # Grouping in the database would walk the whole of an index, however few these are.
    for source_id, target_id, coins in transfers.values_list(
        "source", "target", "coins"
    ).iterator():
        net[source_id] -= coins
        net[target_id] += coins
    return net


def audit_balances(moved: Counter[int]) -> Iterator[str]:
    total = 0
    for account in Account.objects.order_by("pk").iterator():
        balance = moved[account.pk] if account.balance is None else account.balance
        total += balance
        if balance != moved[account.pk]:
            yield f"{account} holds {balance}, but its transfers add up to {moved[account.pk]}"
    if total:
        yield f"all accounts add up to {total}, not 0"


def audit_batches(batches: QuerySet[Batch]) -> Iterator[str]:
    """Find any transfer that was changed, added or removed, even if balances were made to fit."""
    fields = (f"transfers__{name}" for name in ("kind", "source", "target", "coins"))
    rows = batches.order_by("pk").values_list("key", "digest", *fields).iterator()
    for (key, digest), transfers in groupby(rows, lambda row: row[:2]):
        if digest_of(row[2:] for row in transfers if row[2]) != digest:
            yield f"batch {key} no longer has the transfers that were posted"
