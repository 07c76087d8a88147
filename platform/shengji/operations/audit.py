"""Proving the books, on one snapshot and without holding up a move."""

from itertools import chain
from typing import Final

from django.db.models import Q
from msgspec import Struct

from accounts.models import RatingChange
from accounts.services.ratings import audit_ratings, rating_sums
from common.db.snapshots import last_settled_id, snapshot
from economy.audit import audit_balances, audit_batches, net_transfers
from economy.models import Batch, Transfer
from games.series.audit import audit_freezes

BATCHES_RECHECKED: Final = 2_000


class Checkpoint(Struct, frozen=True):
    """What the rows up to some point were found to add up to."""

    transfer_id: int = 0
    net_by_account: dict[int, int] = {}
    rating_change_id: int = 0
    points_by_user: dict[int, int] = {}
    batch_id: int = 0
    rechecked_id: int = 0
    """Old batches are hashed again a few at a time, and this is how far that has got."""


def audit() -> list[str]:
    """Check all the books, and return the findings in English. Sound books have none."""
    with snapshot():
        return _findings(Checkpoint())


def audit_since(known: Checkpoint) -> tuple[list[str], Checkpoint]:
    """Check every balance and rating against the checkpoint and the rows that have come since.

    It also returns the next checkpoint. That does not move while anything is wrong.
    """
    with snapshot():
        findings = _findings(known)
        return findings, known if findings else _next_checkpoint(known)


def _findings(known: Checkpoint) -> list[str]:
    # A new transfer may have been slipped into an old batch.
    batches = Batch.objects.all()
    if known.batch_id:
        added_to = Transfer.objects.filter(pk__gt=known.transfer_id).values("batch")
        rechecked = known.rechecked_id + 1, _last_to_recheck(known)
        batches = batches.filter(
            Q(pk__gt=known.batch_id) | Q(pk__range=rechecked) | Q(pk__in=added_to)
        )
    new_transfers = Transfer.objects.filter(pk__gt=known.transfer_id)
    new_changes = RatingChange.objects.filter(pk__gt=known.rating_change_id)
    return list(
        chain(
            audit_balances(net_transfers(new_transfers, known.net_by_account)),
            audit_batches(batches),
            audit_freezes(),
            audit_ratings(rating_sums(new_changes, known.points_by_user)),
        )
    )


def _last_to_recheck(known: Checkpoint) -> int:
    """Ids have gaps wherever a transaction was rolled back."""
    old = Batch.objects.filter(pk__gt=known.rechecked_id, pk__lte=known.batch_id).order_by("pk")
    return max(old.values_list("pk", flat=True)[:BATCHES_RECHECKED], default=known.batch_id)


def _next_checkpoint(known: Checkpoint) -> Checkpoint:
    transfer_id = max(known.transfer_id, last_settled_id(Transfer.objects.all(), "batch__at"))
    change_id = max(known.rating_change_id, last_settled_id(RatingChange.objects.all(), "at"))
    transfers = Transfer.objects.filter(pk__gt=known.transfer_id, pk__lte=transfer_id)
    changes = RatingChange.objects.filter(pk__gt=known.rating_change_id, pk__lte=change_id)
    rechecked_id = _last_to_recheck(known)
    return Checkpoint(
        transfer_id,
        net_transfers(transfers, known.net_by_account),
        change_id,
        rating_sums(changes, known.points_by_user),
        last_settled_id(Batch.objects.all(), "at"),
        rechecked_id if rechecked_id < known.batch_id else 0,
    )
