"""The rows that change with a table's log, in the same transaction: seats, series and rounds."""

from django.db import IntegrityError
from django.utils import timezone

from games.rules.events import Scored
from games.rules.refusals import Refused
from games.rules.series import Progress
from games.series import services as series
from games.tables import clock
from games.tables.clock import paced_ms
from games.tables.events import (
    Closed,
    Decision,
    Event,
    Left,
    NextRound,
    RoundBegan,
    Sat,
    Settled,
    SheetRow,
)
from games.tables.log import Overtaken
from games.tables.models import Seat, Table
from games.tables.refusals import TableReason
from games.tables.state import Stage, TableState


def record(state: TableState, decision: Decision, now_ms: int) -> list[Event]:
    """Write the rows that a decision calls for, and return the events to log for it."""
    if any(isinstance(each, Sat | Left | NextRound | Scored | Closed) for each in decision):
        _lock(state)
    return [event for each in decision for event in _record(state, each, now_ms)]


def _lock(state: TableState) -> None:
    """The table is locked before its series, always."""
    if not Table.objects.select_for_update().filter(pk=state.id, seq=state.seq).values("pk"):
        raise Overtaken


def _record(state: TableState, event: Event | NextRound, now_ms: int) -> list[Event]:
    match event:
        case NextRound(seed):
            return [_begin_round(state, seed, now_ms)]
        case Scored():
            return [event, _settle(state, event)]
        case Sat(_, user_id) if state.seat_of(user_id) is None:
            try:
                Seat.objects.create(table_id=state.id, user_id=user_id, seen_at_ms=now_ms)
            except IntegrityError:
                raise Refused(TableReason.SEATED_ELSEWHERE) from None
        case Left(_, user_id):
            Seat.objects.filter(table_id=state.id, user_id=user_id).delete()
        case Closed():
            Table.objects.filter(pk=state.id).update(closed_at=timezone.now())
            if state.series_id is not None:
                series.abandon_series(state.series_id)
    return [event]


def _begin_round(state: TableState, seed: str | None, now_ms: int) -> RoundBegan:
    terms = state.terms
    if state.stage is Stage.BETWEEN_ROUNDS and state.series_id is not None:
        series_id, progress, sheet = state.series_id, state.progress, state.sheet
    else:
        series_id, progress, sheet = series.begin_series(terms), Progress(), ()
    user_ids = tuple(occupant.user_id if occupant else None for occupant in state.seats)
    deal = series.next_deal(terms, progress, seed)
    deal_from_ms = now_ms + paced_ms(clock.BEFORE_DEAL)
    return RoundBegan(
        series_id=series_id,
        round_id=series.begin_round(series_id, deal, user_ids),
        terms=terms,
        host=state.host,
        user_ids=user_ids,
        progress=progress,
        sheet=sheet,
        deal=deal,
        deal_from_ms=deal_from_ms,
        deal_until_ms=deal_from_ms + paced_ms(clock.DEAL),
        reserve_ms=paced_ms(terms.clocks.reserve_seconds) if terms.clocks else 0,
    )


def _settle(state: TableState, score: Scored) -> Settled:
    if state.series_id is None or state.round is None:
        raise LookupError("a score came before any round")
    progress = series.settle_round(state.series_id, state.round.trump, score)
    level = state.round.deal.level
    row = SheetRow(progress.rounds_played, level, score.banker, score.captured, score.outcome)
    return Settled(progress, row)
