"""Giving a guest's rounds to the account that they sign in to. None had anything at stake."""

from typing import Any

from django.db.models import Q, QuerySet

from common.db.bulk_updates import add_to_each
from games.series.models import Partnership, Results, RoundPlayer, Tally


def move_rounds(guest_id: int, user_id: int) -> None:
    """Give the guest's rounds and tallies to the account.

    A round in which the account had a seat of its own stays as it was.
    """
    shared = RoundPlayer.objects.filter(user=user_id).values("round")
    others = RoundPlayer.objects.exclude(round__in=shared)
    others.filter(partner=guest_id).update(partner=user_id)
    others.filter(user=guest_id).update(user=user_id)

    for model, kind in ((Tally, ["user_id"]), (Results, list(Results.KIND))):
        totals = model.objects.filter(user=guest_id)
        add_to_each(model, kind, [row | {"user_id": user_id} for row in _rows(totals)])
        totals.delete()

    partnerships = Partnership.objects.filter(Q(user=guest_id) | Q(partner=guest_id))
    key = "user_id", "partner_id"
    moved = [
        row | {name: user_id for name in key if row[name] == guest_id}
        for row in _rows(partnerships.exclude(Q(user=user_id) | Q(partner=user_id)))
    ]
    add_to_each(Partnership, key, moved)
    partnerships.delete()


def _rows(totals: QuerySet[Any]) -> list[dict[str, int]]:
    return list(totals.values())
