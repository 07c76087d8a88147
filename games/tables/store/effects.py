"""The rows that change with a table's log, in the same transaction: seats, series and rounds."""

from typing import Final

from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.services.sanctions import NO_PLAY, sanction_on
from economy.ledger import Uncovered
from games.rules.events import Scored
from games.rules.moves import decide_shuffle
from games.rules.refusals import Refused
from games.rules.series import beginning
from games.series import services as series
from games.series.payoff import Ending
from games.tables.clock import paced_ms
from games.tables.engine import delays
from games.tables.engine.decisions.leaving import depart, unseat
from games.tables.engine.decisions.turns import round_in_play
from games.tables.engine.events import (
    Closed,
    Decision,
    Departure,
    Ended,
    Event,
    Halted,
    Left,
    NextRound,
    RoundBegan,
    RoundVoided,
    Sat,
    Settled,
    SheetRow,
)
from games.tables.engine.lesson import LESSON_SEED
from games.tables.engine.reducer import after_entry
from games.tables.engine.refusals import TableReason
from games.tables.engine.state import TableState
from games.tables.models import Bookmark, Seat, Table
from games.tables.store.admission import barred_seats
from games.tables.store.log import Overtaken
from games.tables.store.notices import is_maintenance

_CHANGES_ROWS: Final = (Sat, Left, NextRound, Scored, RoundVoided, Ended, Closed)


def record(state: TableState, decision: Decision, now_ms: int) -> list[Event]:
    """Write the rows that a decision calls for, and return the events to log for it."""
    if any(isinstance(each, _CHANGES_ROWS) for each in decision):
        _lock(state)
    events: list[Event] = []
    for each in decision:
        if isinstance(each, Departure):
            settled = after_entry(state, events, state.seq, now_ms)
            events += record(settled, depart(settled, each.seat, now_ms), now_ms)
        else:
            events += _record(state, each, now_ms)
    return events


def _lock(state: TableState) -> None:
    """The table is locked before its series, always."""
    head = Table.objects.filter(pk=state.id, seq=state.seq, set_aside_at=None)
    if not head.select_for_update().values("pk"):
        raise Overtaken


def _record(state: TableState, event: Event | NextRound, now_ms: int) -> list[Event]:
    match event:
        case NextRound(seed):
            return _next_round(state, seed, now_ms)
        case Scored():
            return [event, *_settle(state, event)]
        case RoundVoided():
            series.void_round(state.known_series_id)
        case Ended(Ending.ESCAPE, user_id=int(user_id), cost=cost):
            series.escape(state.known_series_id, user_id, cost)
        case Ended(cause) if state.series_id is not None:
            series.end_series(state.series_id, cause)
        case Sat(_, user_id) if state.seat_of(user_id) is None:
            _claim_seat(state.id, user_id, now_ms)
        case Left(_, user_id):
            Seat.objects.filter(table_id=state.id, user_id=user_id).delete()
        case Closed():
            Table.objects.filter(pk=state.id).update(closed_at=timezone.now())
            if state.series_id is not None:
                series.end_series(state.series_id, Ending.LEFT)
    return [event]


def _claim_seat(table_id: int, user_id: int, now_ms: int) -> None:
    if sanction_on(user_id, *NO_PLAY):
        raise Refused(TableReason.SUSPENDED)
    try:
        Seat.objects.create(table_id=table_id, user_id=user_id, seen_at_ms=now_ms)
    except IntegrityError:
        raise Refused(TableReason.SEATED_ELSEWHERE) from None


def _next_round(state: TableState, seed: str | None, now_ms: int) -> list[Event]:
    """The round, or what comes of someone's being unable to play it."""
    barred = [] if state.is_in_series else barred_seats(state)
    if not barred:
        try:
            with transaction.atomic():
                return [_begin_round(state, seed, now_ms)]
        except Uncovered as error:
            barred = [seat for seat, user_id in state.people.items() if user_id == error.user_id]
    if state.is_in_series:
        return record(state, [Ended(Ending.BROKE, barred[0], state.people[barred[0]])], now_ms)
    return record(state, unseat(state, barred), now_ms)


def _begin_round(state: TableState, seed: str | None, now_ms: int) -> RoundBegan:
    terms = state.terms
    goes_on = state.is_in_series or state.is_replaying
    so_far = state if goes_on else TableState(state.id, terms, progress=beginning(terms.house))
    series_id = so_far.series_id or series.begin_series(terms)
    user_ids = tuple(occupant.user_id if occupant else None for occupant in state.seats)
    if board := state.orders.board:
        deal = decide_shuffle(terms.decks, board.level, board.banker, board.seed, terms.house)
    else:
        deal = series.next_deal(terms, so_far.progress, LESSON_SEED if terms.guided else seed)
    round_ = series.begin_round(series_id, deal, user_ids)
    Bookmark.objects.create(round=round_, table_id=state.id, seq=state.seq + 1)
    deal_from_ms = now_ms + paced_ms(delays.BEFORE_DEAL)
    return RoundBegan(
        series_id=series_id,
        round_id=round_.pk,
        terms=terms,
        host=state.host,
        user_ids=user_ids,
        progress=so_far.progress,
        sheet=so_far.sheet,
        deal=deal,
        deal_from_ms=deal_from_ms,
        deal_until_ms=deal_from_ms + paced_ms(delays.DEAL),
        reserve_ms=paced_ms(terms.clocks.reserve_seconds) if terms.clocks else 0,
        k=round_.k,
        net=so_far.net,
        orders=state.orders,
    )


def _settle(state: TableState, score: Scored) -> list[Event]:
    round_ = round_in_play(state)
    progress, worth, broke = series.settle_round(
        state.known_series_id, round_.trump, score, state.people
    )
    risen = sum(progress.levels) - sum(state.progress.levels)
    row = SheetRow(
        progress.rounds_played,
        round_.deal.level,
        score.banker,
        score.captured,
        score.outcome,
        worth,
        held_back=score.outcome.levels - risen,
    )
    if broke is None:
        return [Settled(progress, row), *[Halted(on=True)] * is_maintenance()]
    series.end_series(state.known_series_id, Ending.BROKE)
    return [Settled(progress, row), Ended(Ending.BROKE, broke, state.people[broke])]
