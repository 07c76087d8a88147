"""What a table does by itself when the time comes: timeouts, bots' moves, and the next phase."""

import logging
from collections.abc import Mapping
from contextlib import suppress
from functools import reduce
from typing import Final

from games.rules import moves
from games.rules.calls import call_for, side_cards
from games.rules.cards import Cards
from games.rules.events import RoundEvent
from games.rules.refusals import Refused
from games.rules.seats import Seat
from games.rules.state import Phase, Round, apply
from games.rules.tricks.legal_plays import legal_plays
from games.series.payoff import Ending
from games.tables.engine import delays
from games.tables.engine.commands import DeclareForBots, Tick
from games.tables.engine.context import Context
from games.tables.engine.decisions import holds, leaving, rounds, seating, turns, waiting
from games.tables.engine.events import AutoSet, Clocked, Decision, Ended, Halted
from games.tables.engine.refusals import TableReason
from games.tables.engine.schedule import Due, TimedAction, next_due
from games.tables.engine.state import Stage, TableState

TIMEOUTS_BEFORE_AUTO: Final = 2
BEFORE_A_ROUND: Final = (
    TimedAction.BEGIN_ROUND,
    TimedAction.END_CALL,
    TimedAction.DROP_UNREADY,
    TimedAction.NO_SHOW,
)

logger = logging.getLogger(__name__)


def tick(state: TableState, command: Tick, context: Context) -> Decision:
    due = next_due(state)
    if due is None or command.seq != state.seq:
        raise Refused(TableReason.STALE_TURN)
    if context.now_ms < due.at_ms and not (command.hurry and due.action is TimedAction.MOVE):
        raise Refused(TableReason.NOT_NOW)
    if due.action in BEFORE_A_ROUND and context.is_maintenance():
        return [Halted(on=True)]
    return _run_due_action(state, due, command, context)


def _run_due_action(state: TableState, due: Due, command: Tick, context: Context) -> Decision:
    match due.action:
        case TimedAction.FILL_SEATS:
            return seating.fill_seats(state)
        case TimedAction.END_CALL:
            return waiting.end_call(state, context)
        case TimedAction.BEGIN_ROUND:
            return rounds.begin_round(state, command.seed, context)
        case TimedAction.CLOSE_DEAL:
            choices = {} if _could_be_overturned(state, context) else command.choices
            return _close_deal(turns.round_in_play(state), choices)
        case TimedAction.MOVE:
            return _automatic_move(state, command.choices)
        case TimedAction.TIME_OUT:
            return _time_out(state, command.choices)
        case TimedAction.END_HOLD:
            return holds.run_out(state)
        case TimedAction.DROP_UNREADY:
            dropped = waiting.make_way_for_joiners(state, context)
            return dropped or leaving.drop_unready(state, context, due.at_ms)
        case _:
            return _stop_waiting(state, due.action)


def declare_for_bots(state: TableState, command: DeclareForBots, context: Context) -> Decision:
    due = next_due(state)
    is_late = due and context.now_ms > due.at_ms - state.paced_ms(delays.OVERTURNING)
    if is_late and _could_be_overturned(state, context):
        raise Refused(TableReason.NOT_NOW)
    for seat, cards in command.choices.items():
        with suppress(Refused):
            if state.stage is Stage.ROUND and state.occupant(seat).is_automatic:
                return turns.declare(state, seat, cards, context)
    raise Refused(TableReason.NOT_NOW)


def _could_be_overturned(state: TableState, context: Context) -> bool:
    """Whether someone is here, and playing for themselves, to answer a bot's declaration."""
    return any(
        not state.occupant(seat).auto and context.away_ms(user_id) is None
        for seat, user_id in state.people.items()
    )


def _close_deal(round_: Round, choices: Mapping[Seat, Cards]) -> Decision:
    declared: list[RoundEvent] = []
    for seat, cards in choices.items():
        with suppress(Refused):
            declared = moves.decide_declare(round_, seat, cards, round_.deal_size)
            break
    return [*declared, *moves.decide_close_deal(reduce(apply, declared, round_))]


def _automatic_move(state: TableState, choices: Mapping[Seat, Cards]) -> Decision:
    """Move for a bot or for auto-play.

    A person's reserve pays for the time until they began auto-play, and not for the time that it
    took.
    """
    round_ = turns.round_in_play(state)
    began_ms = state.occupant(round_.mover).auto_since_ms
    return [*turns.charge_reserve(state, round_.mover, began_ms), *_move(round_, choices)]


def _move(round_: Round, choices: Mapping[Seat, Cards]) -> list[RoundEvent]:
    """Make the bot's move or, if it gave none that is legal, any move: a table must never stall."""
    seat = round_.mover
    try:
        return moves.decide_move(round_, seat, choices.get(seat, ()))
    except Refused as refusal:
        logger.warning("The bot gave no legal move (%s)", refusal.reason)
    return moves.decide_move(round_, seat, _plain_move(round_))


def _plain_move(round_: Round) -> Cards:
    hand, lead = round_.hands[round_.mover], round_.plays[0].cards if round_.plays else None
    if round_.phase is Phase.PLAYING:
        return next(legal_plays(round_.order, hand, lead, round_.deal.house))
    if round_.phase is Phase.CALLING:
        cards = side_cards(round_.order)[: round_.variant.call_count]
        return tuple(call_for(card, 1) for card in cards)
    return hand[-len(round_.kitty) :] if round_.phase is Phase.BURYING else ()


def _time_out(state: TableState, choices: Mapping[Seat, Cards]) -> Decision:
    round_ = turns.round_in_play(state)
    seat = round_.mover
    if round_.phase is Phase.EXCHANGING:
        # Letting the question go by is no sign of absence.
        return [*moves.decide_exchange(round_, seat, ())]
    occupant = state.occupant(seat)
    reserve_ms = 0 if round_.phase is Phase.PLAYING else occupant.reserve_ms
    events: Decision = [Clocked(seat, reserve_ms, occupant.timeouts + 1)]
    if occupant.timeouts + 1 >= TIMEOUTS_BEFORE_AUTO:
        events.append(AutoSet(seat, on=True))
    return [*events, *_move(round_, choices)]


def _stop_waiting(state: TableState, action: TimedAction) -> Decision:
    if action is TimedAction.CALL_TIME:
        return [Ended(Ending.TIME)]
    if action is TimedAction.NO_SHOW:
        return [leaving.with_forfeits(Ended(Ending.FORFEIT), state, state.unready)]
    if state.stage is Stage.ROUND and state.terms.allows_help:
        return [AutoSet(seat, on=True) for seat in state.people]
    return leaving.send_away(state, state.everyone)
