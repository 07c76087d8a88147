"""The dashboard's sums of rounds and coins. Each row is added once, so history costs nothing."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from typing import Any, Final

import msgspec
from django.db.models import Q, QuerySet

from accounts.services.club import current_club, site_today
from common.db.snapshots import last_settled_id
from economy.models import Account, Transfer
from games.series.models import Escape, Round
from shengji.console.models import RunningTotals

DAYS: Final = 14


class Totals(msgspec.Struct):
    last_ids: dict[str, int] = {}
    ever: dict[str, int] = {}
    by_day: dict[str, dict[date, int]] = {}
    """Days are the site's."""


def days_shown() -> list[date]:
    today = site_today()
    return [today - timedelta(days=back) for back in reversed(range(DAYS))]


def current_totals() -> Totals:
    """Return the stored sums, with the rows that have come since."""
    totals = _stored()
    _add(totals, until={})
    return totals


def store_totals() -> None:
    """Add the new rows to the stored sums. Two that run at once each store a true result."""
    totals = _stored()
    until = {
        "rounds": last_settled_id(Round.objects.all(), "started_at"),
        "escapes": last_settled_id(Escape.objects.all(), "at"),
        "coins": last_settled_id(Transfer.objects.all(), "batch__at"),
    }
    until = {kind: max(last_id, totals.last_ids.get(kind, 0)) for kind, last_id in until.items()}
    _add(totals, until)
    totals.last_ids = until
    stored = msgspec.to_builtins(totals, str_keys=True)
    RunningTotals.objects.update_or_create(pk=1, defaults={"stored": stored})


def _stored() -> Totals:
    stored = RunningTotals.objects.values_list("stored", flat=True).first() or {}
    return msgspec.convert(stored, Totals, str_keys=True)


def _add(totals: Totals, until: dict[str, int]) -> None:
    zone, first_day = current_club().zone, days_shown()[0]
    by_day = defaultdict(dict, totals.by_day)
    for name, at, amount in _new_amounts(totals.last_ids, until):
        totals.ever[name] = totals.ever.get(name, 0) + amount
        day = at.astimezone(zone).date()
        by_day[name][day] = by_day[name].get(day, 0) + amount
    totals.by_day = {
        name: {day: amount for day, amount in days.items() if day >= first_day}
        for name, days in by_day.items()
    }


def _new_amounts(
    after: dict[str, int], until: dict[str, int]
) -> Iterator[tuple[str, datetime, int]]:
    def new(kind: str, rows: QuerySet[Any], *fields: str) -> Iterator[Any]:
        bounds = Q(pk__gt=after.get(kind, 0)) & (Q(pk__lte=until[kind]) if until else Q())
        return rows.filter(bounds).values_list(*fields).iterator()

    for (at,) in new("rounds", Round.objects.filter(series__is_set_deal=False), "started_at"):
        yield "rounds", at, 1
    for (at,) in new("escapes", Escape.objects.all(), "round__started_at"):
        yield "escapes", at, 1
    names = {Account.Kind.MINT.value: ("minted", -1), Account.Kind.HOUSE.value: ("taken", 1)}
    for account_id, kind in Account.objects.filter(user=None).values_list("pk", "kind"):
        name, sign = names[kind]
        for side, way in (("target", sign), ("source", -sign)):
            transfers = Transfer.objects.filter(**{side: account_id})
            for at, coins in new("coins", transfers, "batch__at", "coins"):
                yield name, at, way * coins
