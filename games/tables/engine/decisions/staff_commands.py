"""What a tournament, the staff or a page may do at a table."""

from games.rules.refusals import Refused
from games.rules.seats import Seat, Side
from games.series.payoff import Ending
from games.tables.engine.commands import (
    CallOff,
    Close,
    Expel,
    PlatformCommand,
    SeatPlayer,
    SetMaintenance,
    SetOrders,
    SetUp,
    Void,
)
from games.tables.engine.decisions.leaving import (
    bots_take_over,
    is_replaced,
    send_away,
    unseat,
    unseat_replaced_player,
    with_forfeits,
)
from games.tables.engine.events import (
    BeginRound,
    Decision,
    Directed,
    Ended,
    Halted,
    Left,
    RoundVoided,
    Sat,
)
from games.tables.engine.refusals import TableReason
from games.tables.engine.state import Stage, TableState


def decide(state: TableState, command: PlatformCommand) -> Decision:
    match command:
        case SetUp(deal, events) if state.terms.set_deal and state.stage is Stage.GATHERING:
            return [BeginRound(deal, state.user_ids), *events]
        case SetOrders(orders) if state.is_in_match:
            return [Directed(orders)]
        case SeatPlayer(seat, user_id) if _may_seat(state, user_id):
            replaced = [Left(seat, state.people[seat])] if seat in state.people else []
            return [*replaced, Sat(seat, user_id)] if user_id else [*replaced]
        case CallOff(forfeits) if ending := _call_off(state, forfeits):
            return ending
        case Void(round_id) if state.stage is Stage.ROUND and state.round_id == round_id:
            return [RoundVoided()] if state.terms.match else _call_off(state)
        case Close():
            return [*_call_off(state), *send_away(state, state.everyone)]
        case Expel(user_id) if (held := state.seat_of(user_id)) is not None:
            return _expel(state, held)
        case Expel(user_id) if user_id in state.unseated:
            return send_away(state, [user_id])
        case SetMaintenance(on) if on != state.is_halted and state.stage is not Stage.ROUND:
            return [Halted(on)]
    raise Refused(TableReason.NOT_NOW)


def _may_seat(state: TableState, user_id: int | None) -> bool:
    is_seated = user_id in state.people.values()
    return state.is_in_match and state.stage is not Stage.ROUND and not is_seated


def _expel(state: TableState, seat: Seat) -> Decision:
    if is_replaced(state, seat):
        return unseat_replaced_player(state, seat)
    ending: Decision = []
    if state.is_in_match:
        ending = [with_forfeits(Ended(Ending.FORFEIT), state, [seat])]
    elif not bots_take_over(state):
        ending = _call_off(state)
    return [*ending, *unseat(state, [seat])]


def _call_off(state: TableState, forfeits: tuple[Side, ...] = ()) -> Decision:
    ended = Ended(Ending.FORFEIT if forfeits else Ending.VOID, forfeits=forfeits)
    return [ended] if state.is_in_series or state.is_in_match else []
