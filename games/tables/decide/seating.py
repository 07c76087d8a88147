"""Sitting down, starting, readiness and leaving."""

from games.rules.refusals import Refused
from games.rules.seats import SEATS, Seat
from games.tables.commands import Moment
from games.tables.decide.turns import set_auto
from games.tables.events import BotSat, Closed, Decision, Left, Readied, Sat
from games.tables.refusals import TableReason
from games.tables.state import Stage, TableState


def open_seats(state: TableState) -> list[Seat]:
    """The seats that a newcomer may take. None in mid-round, or one could see two hands."""
    if state.stage in (Stage.ROUND, Stage.CLOSED):
        return []
    return [seat for seat in SEATS if seat not in state.people]


def sit(state: TableState, user_id: int, seat: Seat) -> Decision:
    if seat in state.people:
        raise Refused(TableReason.SEAT_TAKEN)
    held = state.seat_of(user_id)
    if seat not in open_seats(state) or (held is not None and state.stage is not Stage.GATHERING):
        raise Refused(TableReason.NOT_NOW)
    return [Sat(seat, user_id)]


def start(state: TableState, seat: Seat, moment: Moment) -> Decision:
    if state.stage is not Stage.GATHERING:
        raise Refused(TableReason.NOT_NOW)
    if state.host and state.host != state.people[seat] and not moment.is_gone(state.host):
        raise Refused(TableReason.NOT_HOST)
    return [Readied(each) if each in state.people else BotSat(each) for each in SEATS]


def ready(state: TableState, seat: Seat) -> Decision:
    if state.stage not in (Stage.BETWEEN_ROUNDS, Stage.SERIES_OVER) or state.occupant(seat).ready:
        raise Refused(TableReason.NOT_NOW)
    return [Readied(seat)]


def leave(state: TableState, seats: list[Seat]) -> Decision:
    """Bots take over once play has begun. The table closes behind the last person."""
    events: Decision = [Left(seat, state.people[seat]) for seat in seats]
    if len(seats) == len(state.people):
        return [*events, Closed()]
    return events if state.stage is Stage.GATHERING else [*events, *map(BotSat, seats)]


def may_stand_in(state: TableState, seat: Seat) -> bool:
    """Whether the table would wait for this person with no clock to end the wait."""
    if seat not in state.people:
        return False
    if state.stage in (Stage.GATHERING, Stage.SERIES_OVER):
        return not state.occupant(seat).ready
    occupant = state.occupant(seat)
    is_awaited = not (occupant.auto if state.stage is Stage.ROUND else occupant.ready)
    return is_awaited and state.clocks is None


def stand_in(state: TableState, seat: Seat, moment: Moment) -> Decision:
    if not may_stand_in(state, seat):
        raise Refused(TableReason.NOT_NOW)
    if not moment.is_gone(state.people[seat]):
        raise Refused(TableReason.PLAYER_PRESENT)
    return set_auto(state, seat, on=True) if state.stage is Stage.ROUND else leave(state, [seat])
