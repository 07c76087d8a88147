"""Deciding a command against a table's state: what follows from it, or a refusal."""

from games.rules.refusals import Refused
from games.tables.engine import commands
from games.tables.engine.commands import Command, Moment
from games.tables.engine.decisions import leaving, seating, staff_commands, timed_actions, turns
from games.tables.engine.events import Decision, Resumed
from games.tables.engine.reducer import after_entry
from games.tables.engine.refusals import TableReason
from games.tables.engine.state import TableState


def decide(
    state: TableState, actor: int | None, command: Command, moment: Moment, up_since_ms: int
) -> Decision:
    """`actor` is the user who asks; None is the platform."""
    if state.is_closed:
        raise Refused(TableReason.TABLE_CLOSED)
    if not state.is_interrupted(up_since_ms):
        return _decide(state, actor, command, moment)
    if isinstance(command, commands.Tick):
        return [Resumed(up_since_ms)]
    resumed = after_entry(state, [Resumed(up_since_ms)], state.seq, moment.now_ms)
    return [Resumed(up_since_ms), *_decide(resumed, actor, command, moment)]


def _decide(state: TableState, actor: int | None, command: Command, moment: Moment) -> Decision:
    if isinstance(command, commands.Tick):
        return timed_actions.tick(state, command, moment)
    if isinstance(command, commands.Glance):
        return timed_actions.glance(state, command, moment)
    if isinstance(command, commands.RollCall):
        return leaving.roll_call(state, moment)
    if isinstance(command, commands.OfficialCommand):
        return staff_commands.decide(state, command)
    if actor is not None and isinstance(command, commands.Sit):
        return seating.sit(state, actor, command.seat)
    if actor is None or (seat := state.seat_of(actor)) is None:
        raise Refused(TableReason.NOT_SEATED)
    return _decide_for_seat(state, seat, command, moment)


def _decide_for_seat(state: TableState, seat: int, command: Command, moment: Moment) -> Decision:
    match command:
        case commands.Play() | commands.Bury():
            return turns.move(state, seat, command, moment)
        case commands.Declare(cards):
            return turns.declare(state, seat, cards, moment)
        case commands.SetAuto(on):
            return turns.set_auto(state, seat, on)
        case commands.Start():
            return seating.start(state, seat, moment)
        case commands.Ready():
            return seating.ready(state, seat)
        case commands.Leave(agreed):
            return leaving.leave(state, seat, agreed, moment.now_ms)
        case commands.StandIn(absent):
            return leaving.stand_in(state, absent, moment)
    raise TypeError(f"no seat can ask for {type(command).__name__}")
