"""A player's transfers, newest first, each with the balances that it left."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from datetime import date, datetime, time, timedelta
from itertools import accumulate, chain
from typing import Final, NamedTuple

from django.db.models import Q, QuerySet, Sum
from django.db.models.functions import TruncDate
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.causes import cause_url, round_of
from accounts.services.inbox import reasons_by_cause
from economy.ledger import Wallet
from economy.models import Account, Transfer

KIND_WORDS: Final = {
    "welcome": _("Welcome grant"),
    "daily": _("Daily bonus"),
    "relief": _("Relief"),
    "freeze": _("Frozen for a round"),
    "release": _("Released"),
    "win": _("Round won"),
    "loss": _("Round lost"),
    "escape": _("Escape"),
    "prize": _("Tournament prize"),
    "payout": _("Payout"),
    "adjustment": _("Adjusted by staff"),
    "reversal": _("Round reversed by staff"),
    "shortfall": _("Shortfall paid by the house"),
    "closing": _("Account closed"),
}


class Line(NamedTuple):
    at: datetime
    kind: str
    cause: str
    change: Wallet
    after: Wallet
    reason: str
    """What staff told the player of it, if anything."""

    @property
    def words(self) -> str:
        return str(KIND_WORDS[self.kind])

    @property
    def round_id(self) -> int | None:
        return round_of(self.cause)

    @property
    def url(self) -> str:
        return cause_url(self.cause) or f"{reverse('wallet')}#grants"


class Statement:
    def __init__(self, user_id: int) -> None:
        accounts = dict(Account.objects.filter(user_id=user_id).values_list("kind", "pk"))
        self._user_id = user_id
        self._account_ids = [accounts.get(kind, 0) for kind in Wallet._fields]

    @property
    def transfers(self) -> QuerySet[Transfer]:
        mine = Q(source__in=self._account_ids) | Q(target__in=self._account_ids)
        return Transfer.objects.filter(mine).select_related("batch").order_by("-pk")

    def daily_totals(self, days: Collection[date]) -> dict[date, int]:
        """Return what was gained in all on each of these days, in the reader's time zone."""
        if not days:
            return {}
        start, end = (
            timezone.make_aware(datetime.combine(day, time.min))
            for day in (min(days), max(days) + timedelta(days=1))
        )
        received, paid = (
            Sum("coins", filter=side, default=0)
            for side in (Q(target__in=self._account_ids), Q(source__in=self._account_ids))
        )
        within = self.transfers.filter(batch__at__gte=start, batch__at__lt=end).order_by()
        by_day = within.values_list(TruncDate("batch__at")).annotate(total=received - paid)
        return {day: int(total) for day, total in by_day}

    def lines(self, transfers: Iterable[Transfer]) -> Iterator[Line]:
        """Yield a line for each of these transfers, which must be an unbroken stretch of
        `transfers`.
        """
        rest = iter(transfers)
        if (newest := next(rest, None)) is None:
            return
        after = Wallet(*(_balance_after(each, newest) for each in self._account_ids))
        reasons = reasons_by_cause(self._user_id)
        for transfer in chain([newest], rest):
            change = Wallet(*(_change_to(each, transfer) for each in self._account_ids))
            kind = transfer.kind
            if kind == Transfer.Kind.PAYOUT:
                kind = "win" if change.total > 0 else "loss"
            cause = transfer.batch.key
            yield Line(transfer.batch.at, kind, cause, change, after, reasons.get(cause, ""))
            after = Wallet(after.available - change.available, after.frozen - change.frozen)


def totals_over_time(user_id: int, count: int) -> list[int]:
    """Available and frozen coins together, around the latest transfers that changed them."""
    balances = dict(Account.objects.filter(user_id=user_id).values_list("pk", "balance"))
    changes: Counter[int] = Counter()
    # One short walk down each index, of which a round's three transfers leave about `count`.
    for account_id in balances:
        for side, sign in (("source", -1), ("target", 1)):
            latest = Transfer.objects.filter(**{side: account_id}).order_by("-pk")[: 3 * count]
            changes.update({pk: sign * coins for pk, coins in latest.values_list("pk", "coins")})
    undone = (-changes[pk] for pk in sorted(changes, reverse=True)[: 3 * count] if changes[pk])
    return list(accumulate(undone, initial=sum(filter(None, balances.values()))))[::-1]


def _change_to(account_id: int, transfer: Transfer) -> int:
    return transfer.coins * (
        (transfer.target_id == account_id) - (transfer.source_id == account_id)
    )


def _balance_after(account_id: int, transfer: Transfer) -> int:
    received, paid = (
        Transfer.objects.filter(side, pk__lte=transfer.pk).aggregate(sum=Sum("coins", default=0))
        for side in (Q(target=account_id), Q(source=account_id))
    )
    return int(received["sum"] - paid["sum"])
