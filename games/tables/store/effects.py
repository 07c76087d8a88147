"""The rows that change with a table's log, in the same transaction: seats, series and rounds.

What can be known only under a lock is checked here: whether a seat may be claimed, and whether a
freeze can be covered. If it cannot, the engine is asked what follows.
"""

from typing import Final

from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.services.sanctions import NO_PLAY, sanction_on
from economy.ledger import InsufficientCoins
from games.rules.refusals import Refused
from games.series import services as series
from games.series.payoff import Ending
from games.tables.engine.context import Context
from games.tables.engine.decisions import rounds
from games.tables.engine.events import (
    BeginRound,
    Closed,
    Decision,
    Ended,
    Event,
    Joined,
    Left,
    PlaceKept,
    RoundVoided,
    Sat,
    SettleRound,
    TakenBack,
    Withdrew,
)
from games.tables.engine.reducer import apply_entry
from games.tables.engine.refusals import TableReason
from games.tables.engine.reseating import is_reseated
from games.tables.engine.state import TableState
from games.tables.models import Bookmark, Place, Seat, Table
from games.tables.store.log import WriteConflict

_CHANGES_ROWS: Final = (
    Sat,
    Left,
    Joined,
    PlaceKept,
    Withdrew,
    BeginRound,
    SettleRound,
    RoundVoided,
    TakenBack,
    Ended,
    Closed,
)


def changes_rows(decision: Decision) -> bool:
    return any(isinstance(each, _CHANGES_ROWS) for each in decision)


def write_effects(state: TableState, decision: Decision, context: Context) -> list[Event]:
    """Write the rows that a decision calls for, and return the events to log for it."""
    if changes_rows(decision):
        _lock(state)
    events: list[Event] = []
    for each in decision:
        if isinstance(each, BeginRound):
            events += _begin_round(state, each, context)
        elif isinstance(each, SettleRound):
            scored = apply_entry(state, events, state.seq, context.now_ms)
            events += _settle_round(scored, each, context)
        else:
            _write_rows(state, each, context.now_ms)
            events.append(each)
    return events


def _lock(state: TableState) -> None:
    """Lock the table, which must always come before locking its series."""
    head = Table.objects.filter(pk=state.id, seq=state.seq, set_aside_at=None)
    if not head.select_for_update().values("pk"):
        raise WriteConflict


def _write_rows(state: TableState, event: Event, now_ms: int) -> None:
    match event:
        case RoundVoided():
            series.void_round(state.known_series_id)
        case TakenBack():
            series.count_take_back(state.known_round_id)
        case Ended(Ending.ESCAPE, user_id=int(user_id), cost=cost):
            series.escape(state.known_series_id, user_id, cost)
        case Ended(cause) if state.series_id is not None:
            series.end_series(state.series_id, cause)
        case Sat() | Left() | Joined() | PlaceKept() | Withdrew():
            _write_seats(state, event, now_ms)
        case Closed():
            Table.objects.filter(pk=state.id).update(closed_at=timezone.now())
            if state.series_id is not None:
                series.end_series(state.series_id, Ending.LEFT)


def _write_seats(
    state: TableState, event: Sat | Left | Joined | PlaceKept | Withdrew, now_ms: int
) -> None:
    theirs = {"table_id": state.id, "user_id": event.user_id}
    if event.user_id in state.kept_for:
        Place.objects.filter(**theirs).delete()
    match event:
        case Sat() | Joined() if state.seat_of(event.user_id) is None:
            _claim_seat(state.id, event.user_id, now_ms, is_joining=isinstance(event, Joined))
        case Left() | Withdrew():
            Seat.objects.filter(**theirs).delete()
        case PlaceKept():
            Place.objects.create(**theirs, seen_at_ms=now_ms)


def _claim_seat(table_id: int, user_id: int, now_ms: int, is_joining: bool) -> None:
    if sanction_on(user_id, *NO_PLAY):
        raise Refused(TableReason.SUSPENDED)
    try:
        Seat.objects.create(
            table_id=table_id, user_id=user_id, seen_at_ms=now_ms, is_joining=is_joining
        )
    except IntegrityError:
        raise Refused(TableReason.SEATED_ELSEWHERE) from None


def _begin_round(state: TableState, request: BeginRound, context: Context) -> list[Event]:
    try:
        with transaction.atomic():
            so_far = rounds.series_so_far(state)
            if is_reseated(state):
                series.end_series(state.known_series_id, Ending.RESEATED)
            series_id = so_far.series_id or series.begin_series(so_far.terms)
            round_ = series.begin_round(series_id, request.deal, request.user_ids)
    except InsufficientCoins as error:
        return write_effects(state, rounds.cannot_cover(state, error.user_id), context)
    if state.joiners:
        Seat.objects.filter(table_id=state.id).update(is_joining=False)
    Bookmark.objects.create(round=round_, table_id=state.id, seq=state.seq + 1)
    return [rounds.round_began(state, request, series_id, round_.pk, round_.k, context.now_ms)]


def _settle_round(scored: TableState, request: SettleRound, context: Context) -> list[Event]:
    settled = request.settled
    trump = scored.round.trump if scored.round else None
    broke = series.settle_round(
        scored.known_series_id,
        trump,
        request.score,
        scored.people,
        settled.progress,
        settled.row.worth,
    )
    state = apply_entry(scored, [settled], scored.seq, context.now_ms)
    decision = rounds.after_settling(state, broke, request.leaver, context)
    return [settled, *write_effects(state, decision, context)]
