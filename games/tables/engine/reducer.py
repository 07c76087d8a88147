"""The reducer: how each event of the log changes a table's state."""

from collections.abc import Iterable
from typing import Final

from msgspec.structs import replace

from games.rules import state as rounds
from games.rules.events import Declared, Played, RoundEvent
from games.tables.engine.events import (
    AutoSet,
    BotLeft,
    BotSat,
    Clocked,
    ClockEvent,
    Closed,
    Directed,
    Ended,
    Event,
    Halted,
    Joined,
    Left,
    Opened,
    Paired,
    PlaceKept,
    PrivateEvent,
    Readied,
    Resumed,
    RoundBegan,
    RoundVoided,
    Sat,
    SeatEvent,
    Settled,
    SteppedAway,
    StoodStill,
    TableEvent,
    WaitingEvent,
    Withdrew,
)
from games.tables.engine.private_reducer import after_a_play, apply_private, without_spectator_ties
from games.tables.engine.state import Occupant, Stage, TableState

SHEET_ROWS: Final = 20
"""How many of a series' latest rounds a table keeps at hand. The series stores them all."""


def apply_entry(state: TableState, events: Iterable[Event], seq: int, at_ms: int) -> TableState:
    state = replace(state, seq=seq)
    for event in events:
        state = _apply(state, event, at_ms)
    return state


def _apply(state: TableState, event: Event, at_ms: int) -> TableState:
    if isinstance(event, RoundEvent):
        return _apply_to_round(state, event, at_ms)
    if isinstance(event, PrivateEvent):
        return apply_private(state, event, at_ms)
    return _apply_to_table(state, event, at_ms)


def _apply_to_table(
    state: TableState, event: TableEvent | ClockEvent | SeatEvent | WaitingEvent, at_ms: int
) -> TableState:
    match event:
        case Opened(terms):
            return replace(state, seats=(None,) * terms.variant.seats, since_ms=at_ms)
        case Resumed() | StoodStill() | Halted() | Directed():
            return _apply_to_wait(state, event, at_ms)
        case RoundBegan():
            return _begin_round(state, event, at_ms)
        case Settled():
            return _settle(state, event)
        case RoundVoided():
            seats = tuple(each and Occupant(each.user_id) for each in state.seats)
            return replace(state, round=None, round_id=None, seats=seats, since_ms=at_ms)
        case Ended():
            # Being ready for the next round is no consent to a new series.
            seats = _unreadied(state) if state.takes_joiners else state.seats
            return replace(state, ended=event, hold=None, seats=seats, since_ms=at_ms)
        case Closed():
            return replace(state, is_closed=True, is_halted=False)
        case Joined() | PlaceKept() | Paired() | Withdrew():
            return _apply_to_waiting(state, event, at_ms)
        case _:
            return _apply_to_seat(state, event, at_ms)


def _apply_to_round(state: TableState, event: RoundEvent, at_ms: int) -> TableState:
    if state.round is None:
        raise LookupError("a round's event came before any round")
    state = replace(state, round=rounds.apply(state.round, event))
    if isinstance(event, Played):
        state = after_a_play(state, event.seat)
    return state if isinstance(event, Declared) else replace(state, since_ms=at_ms, turn=state.seq)


def _apply_to_wait(state: TableState, event: ClockEvent | Directed, at_ms: int) -> TableState:
    match event:
        case Resumed(up_since_ms):
            # A tournament moves its time limit on by the outage, and gives it again.
            orders = replace(state.orders, ends_at_ms=None)
            hold = state.hold and replace(state.hold, since_ms=at_ms)
            state = replace(state, resumed_for_ms=up_since_ms, orders=orders, hold=hold)
        case StoodStill(ms):
            hold = state.hold and replace(state.hold, since_ms=state.hold.since_ms + ms)
            since_ms = state.clock_began_ms + ms
            return replace(state, since_ms=since_ms, stood_until_ms=at_ms, hold=hold)
        case Halted(on):
            state = replace(state, is_halted=on, may_leave_free=True)
            if not on and (state.round or state.terms.match):
                # Those who were ready long ago may have gone since.
                state = replace(state, seats=_unreadied(state))
        case Directed(orders):
            at_ms = at_ms if state.is_waiting_for_tournament else state.since_ms
            state = replace(state, orders=orders)
    return replace(state, since_ms=at_ms)


def _unreadied(state: TableState) -> tuple[Occupant | None, ...]:
    return tuple(each and replace(each, ready=False) for each in state.seats)


def _begin_round(state: TableState, event: RoundBegan, at_ms: int) -> TableState:
    return TableState(
        state.id,
        event.terms,
        state.pace,
        state.seq,
        host=event.host,
        seats=tuple(Occupant(user_id, reserve_ms=event.reserve_ms) for user_id in event.user_ids),
        series_id=event.series_id,
        progress=event.progress,
        sheet=event.sheet,
        net=event.net,
        nets_before=event.nets_before,
        orders=event.orders,
        hosting=event.hosting,
        pairs=event.pairs,
        round_id=event.round_id,
        k=event.k,
        round=rounds.begin(event.deal),
        deal_from_ms=event.deal_from_ms,
        deal_until_ms=event.deal_until_ms,
        since_ms=at_ms,
        has_sat=frozenset(filter(None, event.user_ids)),
    )


def _settle(state: TableState, event: Settled) -> TableState:
    row = event.row
    # The winners always hold the next bank.
    gain = row.worth if event.progress.bank_team == 0 else -row.worth
    sheet = (*state.sheet, row)[-SHEET_ROWS:]
    return replace(state, progress=event.progress, sheet=sheet, net=state.net + gain, hold=None)


def _apply_to_seat(state: TableState, event: SeatEvent, at_ms: int) -> TableState:
    seats = [*state.seats, *[None] * (event.seat + 1 - len(state.seats))]
    match event:
        case Sat(seat, user_id):
            seats = [None if each and each.user_id == user_id else each for each in seats]
            seats[seat] = Occupant(user_id, is_newcomer=state.round is not None)
            state = _without_waiter(_restart_wait_on_sitting(state, user_id, at_ms), user_id)
            if state.seat_of(user_id) is None:
                state = without_spectator_ties(state, user_id)
        case BotSat(seat) | BotLeft(seat):
            seats[seat] = Occupant(None) if isinstance(event, BotSat) else None
        case Left(seat, user_id):
            seats[seat] = None
            state = _after_leaving(without_spectator_ties(state, user_id), user_id, at_ms)
        case Readied(seat):
            seats[seat] = replace(state.occupant(seat), ready=True)
            if _begins_wait_for_rematch(state):
                state = replace(state, since_ms=at_ms)
        case SteppedAway(seat):
            seats[seat] = replace(state.occupant(seat), ready=False)
        case Clocked(seat, reserve_ms, timeouts):
            seats[seat] = replace(state.occupant(seat), reserve_ms=reserve_ms, timeouts=timeouts)
        case AutoSet(seat, on):
            seats[seat] = replace(state.occupant(seat), auto=on, auto_since_ms=at_ms, timeouts=0)
    return replace(state, seats=_without_spare_end(seats, state.terms.variant.seats))


def _without_spare_end(seats: list[Occupant | None], count: int) -> tuple[Occupant | None, ...]:
    """An added seat goes with whoever added it."""
    while len(seats) > count and seats[-1] is None:
        seats.pop()
    return tuple(seats)


def _after_leaving(state: TableState, user_id: int, at_ms: int) -> TableState:
    state = _unpaired(state, user_id)
    if state.is_in_match and state.stage is not Stage.ROUND:
        # Whoever takes their place has the whole wait.
        state = replace(state, since_ms=at_ms)
    if user_id == state.host:
        others = (user for user in state.people.values() if user != user_id)
        state = replace(state, host=next(others, None))
    return state


def _apply_to_waiting(state: TableState, event: WaitingEvent, at_ms: int) -> TableState:
    match event:
        case Joined(user_id):
            # Someone who was alone had no clock, or a long one, and gets the whole of the new one.
            was_unhurried = not state.has_company and (
                state.clocks is None or state.stage is Stage.BETWEEN_ROUNDS
            )
            if was_unhurried or _begins_wait_for_rematch(state):
                state = replace(state, since_ms=at_ms)
            return replace(state, joiners=(*state.joiners, user_id))
        case PlaceKept(user_id, is_arrival):
            since_ms = at_ms if is_arrival else state.since_ms
            return replace(state, kept_for=(*state.kept_for, user_id), since_ms=since_ms)
        case Withdrew(user_id):
            return _without_waiter(_unpaired(state, user_id), user_id)
        case Paired(user_ids):
            return replace(state, pairs=(*state.pairs, user_ids))


def _unpaired(state: TableState, user_id: int) -> TableState:
    return replace(state, pairs=tuple(both for both in state.pairs if user_id not in both))


def _without_waiter(state: TableState, user_id: int) -> TableState:
    return replace(
        state,
        joiners=tuple(each for each in state.joiners if each != user_id),
        kept_for=tuple(each for each in state.kept_for if each != user_id),
    )


def _begins_wait_for_rematch(state: TableState) -> bool:
    is_over = state.stage is Stage.SERIES_OVER
    return is_over and state.takes_joiners and not state.is_anyone_waiting


def _restart_wait_on_sitting(state: TableState, user_id: int, at_ms: int) -> TableState:
    """Note that someone has sat down, and restart the wait for a latecomer.

    It does not restart for someone who got up and sat down again. Where one person sat alone, no
    clock was running for two, so it starts in any case. In a match only a substitute gets a new
    wait, however late they were free to come.
    """
    if state.terms.match:
        return replace(state, since_ms=at_ms) if state.round else state
    is_afresh = user_id not in state.has_sat or len(state.people) < 2
    if state.waits_for_four:
        # The call runs from the arrival of the fourth, and answering it is no arrival.
        is_afresh = user_id not in state.kept_for
    return replace(
        state,
        host=state.host or user_id,
        since_ms=at_ms if is_afresh else state.since_ms,
        has_sat=state.has_sat | {user_id},
    )
