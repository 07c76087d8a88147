"""Sitting down, starting and readiness."""

from games.rules.refusals import Refused
from games.rules.seats import Seat
from games.tables.engine.context import Context
from games.tables.engine.events import BotSat, Decision, Readied, Sat
from games.tables.engine.refusals import TableReason
from games.tables.engine.reseating import new_seat
from games.tables.engine.state import Stage, TableState


def open_seats(state: TableState) -> list[Seat]:
    """Return the seats that a newcomer may take.

    There are none in mid-round, or one person could see two hands.
    """
    has_begun = state.stage is not Stage.GATHERING
    is_shut = (has_begun and state.is_in_room) or (state.terms.is_solo and state.people)
    is_given = state.terms.match or state.is_for_pairs
    if state.stage in (Stage.ROUND, Stage.CLOSED) or is_shut or is_given:
        return []
    free = [seat for seat in state.every_seat if seat not in state.people]
    added = new_seat(state)
    return free if added is None or added in free else [*free, added]


def sit(state: TableState, user_id: int, seat: Seat) -> Decision:
    if seat in state.people:
        raise Refused(TableReason.SEAT_TAKEN)
    may_change = state.stage is Stage.GATHERING and not state.is_in_room
    if state.kept_for and state.is_full and user_id not in state.kept_for:
        raise Refused(TableReason.SEAT_TAKEN)
    if seat not in open_seats(state) or (state.seat_of(user_id) is not None and not may_change):
        raise Refused(TableReason.NOT_NOW)
    return [Sat(seat, user_id), Readied(seat)] if state.is_in_room else [Sat(seat, user_id)]


def start(state: TableState, seat: Seat, context: Context) -> Decision:
    is_possible = (state.terms.bots or all(state.seats)) and not state.terms.match
    if state.stage is not Stage.GATHERING or not is_possible:
        raise Refused(TableReason.NOT_NOW)
    host = None if state.is_in_room else state.host
    if host and host != state.people[seat] and not context.is_gone(state, host):
        raise Refused(TableReason.NOT_HOST)
    return fill_seats(state)


def fill_seats(state: TableState) -> Decision:
    return [Readied(each) if each in state.people else BotSat(each) for each in state.every_seat]


def ready(state: TableState, seat: Seat) -> Decision:
    has_next = state.stage in (Stage.BETWEEN_ROUNDS, Stage.SERIES_OVER) and state.allows_rematch
    is_called = state.waits_for_four or (state.is_in_match and state.stage is not Stage.ROUND)
    if not (has_next or is_called) or state.occupant(seat).ready:
        raise Refused(TableReason.NOT_NOW)
    return [Readied(seat)]
