"""A person's moves: the rules judge the cards, and the table keeps the time."""

from games.rules import moves
from games.rules.cards import Cards
from games.rules.refusals import Reason, Refused
from games.rules.seats import Seat
from games.rules.state import Phase, Round
from games.tables.engine.commands import Bury, Exchange, MakeCalls, Move, Play
from games.tables.engine.context import Context
from games.tables.engine.events import AutoSet, Clocked, Decision
from games.tables.engine.refusals import TableReason
from games.tables.engine.schedule import allowance_ms, next_due
from games.tables.engine.state import Stage, TableState


def round_in_play(state: TableState) -> Round:
    if state.round is None or state.stage is not Stage.ROUND:
        raise Refused(Reason.WRONG_PHASE)
    return state.round


def declare(state: TableState, seat: Seat, cards: Cards, context: Context) -> Decision:
    round_, due = round_in_play(state), next_due(state)
    # The window ends by the clock, however late the tick that closes it.
    if due and context.now_ms > due.at_ms:
        raise Refused(Reason.WRONG_PHASE)
    return [*moves.decide_declare(round_, seat, cards, state.dealt_by(context.now_ms))]


def check_turn(state: TableState, seat: Seat, turn: int) -> Round:
    """Refuse unless the seat is to move, in the turn that it names."""
    round_ = round_in_play(state)
    if state.hold:
        raise Refused(TableReason.PAUSED)
    if seat != round_.turn:
        raise Refused(Reason.NOT_YOUR_TURN)
    if turn != state.turn:
        raise Refused(TableReason.STALE_TURN)
    return round_


def move(state: TableState, seat: Seat, command: Move, context: Context) -> Decision:
    round_ = check_turn(state, seat, command.turn)
    judges = {
        Bury: moves.decide_bury,
        Exchange: moves.decide_exchange,
        MakeCalls: moves.decide_call,
        Play: moves.decide_play,
    }
    events = judges[type(command)](round_, seat, command.cards)
    return [*charge_reserve(state, seat, context.now_ms), *events]


def charge_reserve(state: TableState, seat: Seat, until_ms: int) -> Decision:
    """Take from the seat's reserve what it has spent of this turn beyond its allowance."""
    occupant, allowance = state.occupant(seat), allowance_ms(state)
    reserve_ms = occupant.reserve_ms
    if allowance is not None and round_in_play(state).phase is Phase.PLAYING:
        overtime_ms = max(0, until_ms - state.since_ms - allowance)
        reserve_ms = max(0, reserve_ms - overtime_ms)
    if (reserve_ms, 0) == (occupant.reserve_ms, occupant.timeouts):
        return []
    return [Clocked(seat, reserve_ms, timeouts=0)]


def set_auto(state: TableState, seat: Seat, on: bool) -> Decision:
    if state.stage is not Stage.ROUND:
        raise Refused(Reason.WRONG_PHASE)
    if not state.terms.allows_help:
        raise Refused(TableReason.NO_HELP)
    if state.occupant(seat).auto == on:
        raise Refused(TableReason.NOT_NOW)
    return [AutoSet(seat, on)]
