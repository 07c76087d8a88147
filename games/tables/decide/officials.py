"""What a tournament or the staff may do at a table."""

from games.rules.refusals import Refused
from games.series.worth import Ending
from games.tables.commands import CallOff, Direct, OfficialCommand, Usher
from games.tables.events import Decision, Directed, Ended, Left, Sat
from games.tables.refusals import TableReason
from games.tables.state import Stage, TableState


def decide(state: TableState, command: OfficialCommand) -> Decision:
    match command:
        case Direct(orders) if state.is_in_match:
            return [Directed(orders)]
        case Usher(seat, user_id) if state.is_in_match and state.stage is not Stage.ROUND:
            if state.seat_of(user_id) is None:
                replaced = [Left(seat, state.people[seat])] if seat in state.people else []
                return [*replaced, Sat(seat, user_id)]
        case CallOff(forfeits) if state.is_in_series or state.is_in_match:
            return [Ended(Ending.FORFEIT if forfeits else Ending.VOID, forfeits=forfeits)]
    raise Refused(TableReason.NOT_NOW)
