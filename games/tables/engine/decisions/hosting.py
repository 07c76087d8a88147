"""What the host of a private table may do, and spectators who give their names."""

from typing import Final

from games.rules.refusals import Refused
from games.rules.seats import Seat
from games.series.payoff import Ending
from games.tables.engine import delays
from games.tables.engine.commands import (
    ChangeTerms,
    DrawSeats,
    HandOver,
    HostCommand,
    Remove,
    RemoveSeat,
    SetBotLevel,
    ShowHand,
    StopSeries,
    SwapSeats,
)
from games.tables.engine.context import Context
from games.tables.engine.decisions import leaving
from games.tables.engine.events import (
    Barred,
    BotLeft,
    BotLevelSet,
    Decision,
    Ended,
    Event,
    HandShown,
    HostChanged,
    Regathered,
    SeatsArranged,
    SpectatorNamed,
    TermsChanged,
)
from games.tables.engine.reducer import apply_entry
from games.tables.engine.refusals import TableReason
from games.tables.engine.reseating import spare_seats, staying
from games.tables.engine.state import Stage, TableState

MOST_NAMED_SPECTATORS: Final = 20


def decide(state: TableState, user_id: int, command: HostCommand, context: Context) -> Decision:
    if not state.terms.is_private or user_id != state.host:
        raise Refused(TableReason.NOT_HOST)
    match command:
        case ChangeTerms() | SwapSeats() | DrawSeats():
            return _before_a_series(state, command, context)
        case StopSeries() if state.stage is Stage.BETWEEN_ROUNDS:
            return [Ended(Ending.STOPPED), Regathered()]
        case SetBotLevel(seat, level) if seat in state.every_seat and seat not in state.people:
            if level != "master" or state.terms.is_standard:
                return [BotLevelSet(seat, level)]
        case HandOver(other) if other != user_id and other in state.people.values():
            return [HostChanged(other)]
        case Remove(other) if other != user_id:
            return _remove(state, other, context.now_ms)
        case RemoveSeat(seat) if seat in staying(state) and seat not in state.people:
            return _remove_seat(state, seat)
    raise Refused(TableReason.NOT_NOW)


def _before_a_series(
    state: TableState, command: ChangeTerms | SwapSeats | DrawSeats, context: Context
) -> Decision:
    if state.is_in_series:
        raise Refused(TableReason.NOT_NOW)
    events: list[Event] = [] if state.stage is Stage.GATHERING else [Regathered()]
    seats = apply_entry(state, events, state.seq, context.now_ms).every_seat
    match command:
        case ChangeTerms(terms):
            if terms.variant.seats < len(state.people):
                raise Refused(TableReason.TOO_FEW_SEATS)
            return [*events, TermsChanged(terms)]
        case SwapSeats(seat, other) if seat != other and max(seat, other) in seats:
            former = tuple({seat: other, other: seat}.get(each, each) for each in seats)
            return [*events, SeatsArranged(former)]
        case DrawSeats():
            return [*events, SeatsArranged(tuple(context.shuffled(list(seats))))]
    raise Refused(TableReason.NOT_NOW)


def _remove_seat(state: TableState, seat: Seat) -> Decision:
    if spare_seats(state) < 1:
        raise Refused(TableReason.TOO_FEW_SEATS if state.seats_may_change else TableReason.NOT_NOW)
    return [BotLeft(seat)]


def _remove(state: TableState, user_id: int, now_ms: int) -> Decision:
    barred = Barred(user_id, now_ms + delays.BARRED_MS)
    if (seat := state.seat_of(user_id)) is not None:
        return [*leaving.give_up(state, seat), barred]
    if user_id not in state.hosting.spectators:
        raise Refused(TableReason.NOT_NOW)
    return [barred]


def give_name(state: TableState, user_id: int, now_ms: int) -> Decision:
    if state.is_barred(user_id, now_ms):
        raise Refused(TableReason.REMOVED)
    if not state.terms.names_spectators or user_id in (*state.everyone, *state.hosting.spectators):
        raise Refused(TableReason.NOT_NOW)
    if len(state.hosting.spectators) >= MOST_NAMED_SPECTATORS:
        raise Refused(TableReason.SEAT_TAKEN)
    return [SpectatorNamed(user_id)]


def show_hand(state: TableState, seat: Seat, command: ShowHand) -> Decision:
    """A spectator sees one hand at a time, so another player's offer waits until the first ends."""
    player_id, spectator_id = state.people[seat], command.spectator_id
    is_allowed = state.terms.hands_may_be_shown and spectator_id in state.hosting.spectators
    if not is_allowed or state.hosting.shown.get(spectator_id) != (
        None if command.on else player_id
    ):
        raise Refused(TableReason.NOT_NOW)
    return [HandShown(spectator_id, player_id if command.on else None)]
