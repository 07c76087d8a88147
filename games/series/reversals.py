"""Undoing what a round did to rating and coins. Its result and its cards stay as they were."""

from collections import Counter
from collections.abc import Collection

from django.db import transaction
from django.utils import timezone

from accounts.causes import round_cause
from accounts.models import RatingChange
from accounts.services.ratings import change_ratings, lock_ratings
from economy import ledger
from economy.services.corrections import reversal_of
from games.series.models import Escape, Round, RoundPlayer, Series, Status
from games.series.payoff import Payoff


def ratings_to_undo(round_: Round) -> dict[int, int]:
    """Return, by user id, the change that would undo what the round did to ratings.

    That includes a penalty for leaving after it, unless that has been reversed already.
    """
    causes = [round_cause(round_.pk, step) for step in ("settle", "escape", "pardon")]
    points: Counter[int] = Counter()
    for change in RatingChange.objects.filter(
        user__in=round_.user_ids().values(), cause__in=causes
    ):
        points[change.user_id] -= change.points
    return {user_id: change for user_id, change in points.items() if change}


def reversed_for(round_: Round, user_id: int) -> Payoff:
    """What a reversal gave this player, or took. A winner may not have had all of their coins."""
    escape = getattr(round_, "escape", None)
    if not (round_.reversed_at or (escape and escape.reversed_at)):
        return Payoff()
    cause = round_cause(round_.pk, "reverse")
    causes = [cause, round_cause(round_.pk, "pardon")]
    ratings = RatingChange.objects.filter(user=user_id, cause__in=causes).values_list(
        "points", flat=True
    )
    return Payoff(sum(ratings), ledger.change_in(cause, user_id))


def lock_for_reversing(rounds: Collection[Round]) -> None:
    """Take the locks for several reversals in a settlement's order, so that neither deadlocks."""
    series = Series.objects.filter(pk__in={each.series_id for each in rounds})
    list(series.order_by("pk").select_for_update())
    user_ids = set(RoundPlayer.objects.filter(round__in=rounds).values_list("user", flat=True))
    lock_ratings(user_ids)
    ledger.lock_accounts(user_ids)


@transaction.atomic
def reverse_round(round_: Round) -> bool:
    """Undo the round's rating and coins.

    Return False if it is under way, or was reversed already.
    """
    Series.objects.select_for_update().get(pk=round_.series_id)
    settled = Round.objects.filter(pk=round_.pk, reversed_at=None).exclude(status=Status.LIVE)
    if not settled.update(reversed_at=timezone.now()):
        return False
    cause = round_cause(round_.pk, "reverse")
    change_ratings(cause, ratings_to_undo(round_), RatingChange.Kind.REVERSAL)
    if moves := reversal_of(round_.pk):
        ledger.post(cause, moves)
    _forgive(round_)
    return True


@transaction.atomic
def reverse_penalty(escape: Escape) -> bool:
    """Give back the rating that leaving between rounds cost. False if that has been done."""
    Series.objects.select_for_update().get(pk=escape.round.series_id)
    if not _forgive(escape.round):
        return False
    cause = round_cause(escape.round_id, "pardon")
    change_ratings(cause, {escape.user_id: escape.rating}, RatingChange.Kind.PARDON)
    return True


def _forgive(round_: Round) -> bool:
    """End the wait that the round's escape brought, and count it towards no later one."""
    now = timezone.now()
    escape = Escape.objects.filter(round=round_, reversed_at=None)
    return bool(escape.update(reversed_at=now, waits_until=now))
