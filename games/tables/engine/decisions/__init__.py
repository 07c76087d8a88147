"""Deciding a command against a table's state: what follows from it, or a refusal."""

from typing import Final

from games.rules.events import Scored
from games.rules.refusals import Refused
from games.tables.engine import commands
from games.tables.engine.commands import Command
from games.tables.engine.context import Context
from games.tables.engine.decisions import (
    holds,
    hosting,
    leaving,
    rounds,
    seating,
    staff_commands,
    timed_actions,
    turns,
    waiting,
)
from games.tables.engine.events import Decision, Resumed, StoodStill
from games.tables.engine.reducer import apply_entry
from games.tables.engine.refusals import TableReason
from games.tables.engine.schedule import TimedAction, next_due
from games.tables.engine.standstill import stand_still
from games.tables.engine.state import TableState

_WAIT_FOR_NOBODY: Final = (TimedAction.MOVE, TimedAction.BEGIN_ROUND)


def decide(state: TableState, actor: int | None, command: Command, context: Context) -> Decision:
    """Return what follows from a command, or raise `Refused`. No actor means the platform."""
    if state.is_closed:
        raise Refused(TableReason.TABLE_CLOSED)
    decision: Decision = []
    if state.is_interrupted(context.up_since_ms):
        resumed = Resumed(context.up_since_ms)
        if isinstance(command, commands.Tick):
            return [resumed]
        state = apply_entry(state, [resumed], state.seq, context.now_ms)
        decision.append(resumed)
    elif stood := _allowance_for_lag(state, command, context):
        state = apply_entry(state, [stood], state.seq, context.now_ms)
        if isinstance(command, commands.Tick) and not _is_due(state, context.now_ms):
            return [stood]
        decision.append(stood)
    decision += _decide(state, actor, command, context)
    if score := next((event for event in decision if isinstance(event, Scored)), None):
        leaver = state.seat_of(actor) if actor and isinstance(command, commands.Leave) else None
        decision.append(rounds.settle(state, score, leaver))
    return decision


def _allowance_for_lag(state: TableState, command: Command, context: Context) -> StoodStill | None:
    """Return the event that gives back time lost to lag. A bot's move or a deal gets none."""
    if not context.lags:
        return None
    if isinstance(command, commands.Tick):
        due = next_due(state)
        if due is None or due.action in _WAIT_FOR_NOBODY or command.seq != state.seq:
            return None
    return stand_still(state, context.lags, context.now_ms)


def _is_due(state: TableState, now_ms: int) -> bool:
    return (due := next_due(state)) is not None and due.at_ms <= now_ms


def _decide(state: TableState, actor: int | None, command: Command, context: Context) -> Decision:
    if isinstance(command, commands.Tick):
        return timed_actions.tick(state, command, context)
    if isinstance(command, commands.DeclareForBots):
        return timed_actions.declare_for_bots(state, command, context)
    if isinstance(command, commands.FreeAbsentSeats):
        return waiting.free_absent_seats(state, context)
    if isinstance(command, commands.PlatformCommand):
        return staff_commands.decide(state, command)
    if actor is None:
        raise Refused(TableReason.NOT_SEATED)
    return _decide_for_person(state, actor, command, context)


def _decide_for_person(
    state: TableState, actor: int, command: Command, context: Context
) -> Decision:
    if isinstance(command, commands.Sit):
        if state.is_barred(actor, context.now_ms):
            raise Refused(TableReason.REMOVED)
        return seating.sit(state, actor, command.seat)
    if isinstance(command, commands.GiveName):
        return hosting.give_name(state, actor, context.now_ms)
    if isinstance(command, commands.LobbyCommand):
        return waiting.decide(state, actor, command)
    if (seat := state.seat_of(actor)) is not None:
        return _decide_for_seat(state, seat, command, context)
    if actor not in state.unseated:
        raise Refused(TableReason.NOT_SEATED)
    if isinstance(command, commands.Leave):
        return leaving.send_away(state, [actor])
    raise Refused(TableReason.NOT_NOW)


def _decide_for_seat(state: TableState, seat: int, command: Command, context: Context) -> Decision:
    if isinstance(command, commands.Move):
        return turns.move(state, seat, command, context)
    if isinstance(command, commands.HoldCommand):
        return holds.decide(state, seat, command)
    if isinstance(command, commands.HostCommand):
        return hosting.decide(state, state.people[seat], command, context)
    return _decide_seat_command(state, seat, command, context)


def _decide_seat_command(
    state: TableState, seat: int, command: Command, context: Context
) -> Decision:
    match command:
        case commands.ShowHand():
            return hosting.show_hand(state, seat, command)
        case commands.Declare(cards):
            return turns.declare(state, seat, cards, context)
        case commands.SetAuto(on):
            return turns.set_auto(state, seat, on)
        case commands.Start():
            return seating.start(state, seat, context)
        case commands.Ready():
            return seating.ready(state, seat)
        case commands.Leave(agreed):
            return leaving.leave(state, seat, agreed, context.now_ms)
        case commands.StopWaitingFor(absent):
            return leaving.stop_waiting_for(state, absent, context)
        case commands.StepAway():
            return waiting.step_away(state, seat)
    raise TypeError(f"no seat can ask for {type(command).__name__}")
