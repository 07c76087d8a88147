"""A player's transfers, newest first, each with the balances that it left."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from datetime import date, datetime, time, timedelta
from itertools import accumulate, chain, product
from typing import Final, NamedTuple

from django.db.models import F, Q, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.causes import cause_url, round_of
from accounts.services.inbox import reasons_by_cause
from economy.ledger import Wallet
from economy.models import Account, Batch, Transfer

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

    def latest(self, count: int, before: int | None = None) -> QuerySet[Transfer]:
        """Return some of `transfers` below that id, of which the first `count` are unbroken.

        Asked for a page of them all, the database would sort them all.
        """
        earlier = Transfer.objects.filter(pk__lt=before) if before else Transfer.objects.all()
        ids = {
            pk
            for side, account_id in product(("source", "target"), self._account_ids)
            for pk in earlier.filter(**{side: account_id})
            .order_by("-pk")
            .values_list("pk", flat=True)[:count]
        }
        return Transfer.objects.filter(pk__in=ids).select_related("batch").order_by("-pk")

    def daily_totals(self, days: Collection[date]) -> dict[date, int]:
        """Return what was gained in all on each of these days, in the reader's time zone."""
        if not days:
            return {}
        first_ids = {
            day: _first_transfer_id(day)
            for day in {*days, *(each + timedelta(days=1) for each in days)}
        }
        return {
            day: _gain(self._account_ids, first_ids[day], first_ids[day + timedelta(days=1)])
            for day in days
        }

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


def totals_over_time(user_id: int, count: int) -> list[tuple[datetime, int]]:
    """Available and frozen coins together, after the latest transfers that changed them.

    It begins with what there was before the first of those.
    """
    balances = dict(Account.objects.filter(user_id=user_id).values_list("pk", "balance"))
    changes: Counter[tuple[int, datetime]] = Counter()
    # One short walk down each index, of which a round's three transfers leave about `count`.
    for account_id in balances:
        for side, sign in (("source", -1), ("target", 1)):
            latest = Transfer.objects.filter(**{side: account_id}).order_by("-pk")[: 3 * count]
            for pk, at, coins in latest.values_list("pk", "batch__at", "coins"):
                changes[pk, at] += sign * coins
    newest = [key for key in sorted(changes, reverse=True)[: 3 * count] if changes[key]]
    totals = accumulate(
        (-changes[key] for key in newest), initial=sum(filter(None, balances.values()))
    )
    times = [at for _pk, at in newest]
    return list(zip([*times, *times[-1:]], totals, strict=False))[::-1]


def _change_to(account_id: int, transfer: Transfer) -> int:
    return transfer.coins * (
        (transfer.target_id == account_id) - (transfer.source_id == account_id)
    )


def _balance_after(account_id: int, transfer: Transfer) -> int:
    """Work back from the balance, in one query so that no transfer can come in between."""
    later = Transfer.objects.filter(pk__gt=transfer.pk)
    received, paid = (
        Coalesce(
            Subquery(
                later.filter(**{side: account_id})
                .values(side)
                .annotate(sum=Sum("coins"))
                .values("sum")
            ),
            0,
        )
        for side in ("target", "source")
    )
    then = Account.objects.filter(pk=account_id).values_list(F("balance") - received + paid)
    return int(then[0][0]) if then else 0


def _first_transfer_id(day: date) -> int | None:
    """Return the first on or after the day, in the reader's time zone."""
    start = timezone.make_aware(datetime.combine(day, time.min))
    first = Batch.objects.filter(at__gte=start).order_by("at", "pk").values("pk")[:1]
    later = Transfer.objects.filter(batch__gte=Subquery(first)).order_by("batch", "pk")
    return later.values_list("pk", flat=True).first()


def _gain(account_ids: list[int], from_id: int | None, before_id: int | None) -> int:
    if from_id is None:
        return 0
    within = Transfer.objects.filter(
        Q(pk__gte=from_id) & (Q(pk__lt=before_id) if before_id else Q())
    )
    received, paid = (
        within.filter(side).aggregate(sum=Sum("coins", default=0))["sum"]
        for side in (Q(target__in=account_ids), Q(source__in=account_ids))
    )
    return int(received - paid)
