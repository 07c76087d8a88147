"""Checking the books against themselves. Run it on one snapshot."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from django.db.models import Sum

from economy.ledger import digest_of
from economy.models import Account, Batch, Transfer


def audit_balances() -> Iterator[str]:
    moved: Counter[int] = Counter(
        dict(Transfer.objects.values_list("target").annotate(Sum("coins")))
    )
    moved.subtract(dict(Transfer.objects.values_list("source").annotate(Sum("coins"))))
    total = 0
    for account in Account.objects.order_by("pk").iterator():
        balance = moved[account.pk] if account.balance is None else account.balance
        total += balance
        if balance != moved[account.pk]:
            yield f"{account} holds {balance}, but its transfers add up to {moved[account.pk]}"
    if total:
        yield f"all accounts add up to {total}, not 0"


def audit_batches() -> Iterator[str]:
    """Find any transfer that was changed, added or removed, even if balances were made to fit."""
    fields = (f"transfers__{name}" for name in ("kind", "source", "target", "coins"))
    rows = Batch.objects.order_by("pk").values_list("key", "digest", *fields).iterator()
    for (key, digest), transfers in groupby(rows, lambda row: row[:2]):
        if digest_of(row[2:] for row in transfers if row[2]) != digest:
            yield f"batch {key} no longer has the transfers that were posted"
