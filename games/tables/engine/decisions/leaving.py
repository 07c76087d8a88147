"""Leaving a table: by choice, by staying away, and what it costs (逃跑)."""

from functools import reduce

from msgspec.structs import replace

from games.rules import moves
from games.rules.events import RoundEvent
from games.rules.refusals import Refused
from games.rules.results.series import Progress
from games.rules.seats import Seat, side_of
from games.rules.state import Round, apply
from games.series.payoff import Ending, Payoff, cost_between_rounds, cost_during_round
from games.tables.engine.context import Context
from games.tables.engine.decisions.turns import round_in_play, set_auto
from games.tables.engine.delays import GRACE
from games.tables.engine.events import BotSat, Closed, Decision, Ended, Left, Withdrew
from games.tables.engine.refusals import TableReason
from games.tables.engine.reseating import spare_seats
from games.tables.engine.schedule import TimedAction, next_due
from games.tables.engine.state import Stage, TableState


def leaving_cost(state: TableState, seat: Seat) -> Payoff:
    """The most that leaving costs, besides the result of a round that is played out first.

    That result may bring a target nearer and the cost down, but showing the lower cost would
    reveal the result. For the same reason, jacks that could hook are taken to do so.
    """
    if is_replaced(state, seat):
        return Payoff()
    if state.stage is Stage.ROUND and not would_be_played_out(state):
        return cost_during_round(state.terms, state.k)
    may_leave_free = (
        state.may_leave_free or state.orders.is_paused or state.occupant(seat).is_newcomer
    )
    if not state.is_in_series or may_leave_free:
        return Payoff()
    progress = _furthest_from_the_end(state) if state.stage is Stage.ROUND else state.progress
    return cost_between_rounds(state.terms, progress)


def _furthest_from_the_end(state: TableState) -> Progress:
    """Return the least progress with which the round under way could leave the series."""
    round_ = round_in_play(state)
    progress = replace(state.progress, rounds_played=state.progress.rounds_played + 1)
    if not moves.could_hook(round_):
        return progress
    return progress.hooked(round_.side, state.terms.first_levels)


def would_be_played_out(state: TableState) -> bool:
    """Whether leaving now would finish the round, and count as leaving after it."""
    return state.stage is Stage.ROUND and round_in_play(state).is_last_trick_led


def bots_take_over(state: TableState) -> bool:
    """Whether the series goes on without a leaver."""
    return state.terms.bots is not None and not state.terms.has_stakes


def is_replaced(state: TableState, seat: Seat) -> bool:
    """Whether a substitute has this player's place in the match, so that they are free to go."""
    return state.is_in_match and state.awaits_player(seat)


def unseat_replaced_player(state: TableState, seat: Seat) -> Decision:
    """Let a replaced player go without ending the match. A bot plays out any round under way."""
    left = Left(seat, state.people[seat])
    return [left, BotSat(seat)] if state.stage is Stage.ROUND else [left]


def leave(state: TableState, seat: Seat, agreed: Payoff, now_ms: int) -> Decision:
    """Leave the table, unless that now costs more than the player agreed to.

    The cost can rise if a round began or ended while they were asking.
    """
    if leaving_cost(state, seat).exceeds(agreed):
        raise Refused(TableReason.COST_CHANGED)
    if would_be_played_out(state):
        return [*_last_trick(round_in_play(state))]
    return depart(state, seat, now_ms)


def _last_trick(round_: Round) -> list[RoundEvent]:
    events: list[RoundEvent] = []
    while (seat := round_.turn) is not None:
        played = moves.decide_play(round_, seat, round_.hands[seat])
        events += played
        round_ = reduce(apply, played, round_)
    return events


def depart(state: TableState, seat: Seat, now_ms: int) -> Decision:
    """Say what follows from leaving, once its cost is agreed and any last trick is played out."""
    if is_replaced(state, seat):
        return unseat_replaced_player(state, seat)
    due = next_due(state)
    if due and due.action is TimedAction.CALL_TIME and due.at_ms <= now_ms:
        return [Ended(Ending.TIME), *unseat(state, [seat])]
    if (state.is_in_series or state.is_in_match) and not bots_take_over(state):
        return [_ended_by(state, seat, [seat]), *unseat(state, [seat])]
    return give_up(state, seat)


def give_up(state: TableState, seat: Seat) -> Decision:
    """Free a seat for good. One that was only left waiting keeps its level, with a bot in it."""
    if spare_seats(state) > 0 and len(state.people) > 1:
        return [Left(seat, state.people[seat])]
    return unseat(state, [seat])


def unseat(state: TableState, seats: list[Seat]) -> Decision:
    return send_away(state, [state.people[seat] for seat in seats])


def send_away(state: TableState, user_ids: list[int]) -> Decision:
    """Free these people's seats or places, and give the seats to bots where bots take over.

    The table closes if nobody is left. If only joiners are, they begin a series of their own.
    Partners who are still waiting for their first deal go together.
    """
    waiting = filter(state.awaits_first_deal, user_ids)
    user_ids = list({*user_ids, *filter(None, map(state.partner_of, waiting))})
    seats = [seat for seat, user_id in state.people.items() if user_id in user_ids]
    events: Decision = [Left(seat, state.people[seat]) for seat in seats]
    events += [Withdrew(user_id) for user_id in state.unseated if user_id in user_ids]
    if len(user_ids) == len(state.everyone):
        return [*events, Closed()]
    if state.stage is Stage.GATHERING or not bots_take_over(state):
        return events
    if state.is_in_series and len(seats) == len(state.people):
        events.append(Ended(Ending.LEFT))
    # An added seat has no level to keep.
    added = [seat for seat in seats if seat >= state.terms.variant.seats][: spare_seats(state)]
    return [*events, *(BotSat(seat) for seat in seats if seat not in added)]


def drop_unready(state: TableState, context: Context, due_ms: int) -> Decision:
    """Deal with those who were not ready in time for the next round.

    Bots take their seats, or else the series ends. If it ends, everyone keeps their seat, so that
    they are told why on coming back. After a series they only make way for the next.
    """
    away_ms = {seat: context.away_ms(user_id) for seat, user_id in state.people.items()}
    unready = [seat for seat in away_ms if not state.occupant(seat).ready]
    if state.stage is Stage.SERIES_OVER:
        return unseat(state, unready)
    grace_ms = state.paced_ms(GRACE)
    has_just_dropped = any((ms := away_ms[seat]) is not None and ms < grace_ms for seat in unready)
    if has_just_dropped and context.now_ms < due_ms + grace_ms:
        raise Refused(TableReason.NOT_NOW)
    are_all_away = None not in away_ms.values()
    if bots_take_over(state):
        return unseat(state, list(away_ms) if are_all_away else unready)
    longest_ms = max(away_ms[seat] or 0 for seat in unready)
    first, *tied = (seat for seat in unready if (away_ms[seat] or 0) == longest_ms)
    if tied or (are_all_away and len(away_ms) > 1):
        return [with_forfeits(Ended(Ending.ABSENT), state, unready)]
    return [_ended_by(state, first, unready)]


def may_stop_waiting_for(state: TableState, seat: Seat) -> bool:
    """Whether the table would wait for this person with no clock to end the wait."""
    if seat not in state.people or state.is_in_room or state.terms.match:
        return False
    if state.stage in (Stage.GATHERING, Stage.SERIES_OVER):
        return not state.occupant(seat).ready
    occupant = state.occupant(seat)
    is_awaited = not (occupant.auto if state.stage is Stage.ROUND else occupant.ready)
    return is_awaited and state.clocks is None


def stop_waiting_for(state: TableState, seat: Seat, context: Context) -> Decision:
    if not may_stop_waiting_for(state, seat):
        raise Refused(TableReason.NOT_NOW)
    if not context.is_gone(state, state.people[seat]):
        raise Refused(TableReason.PLAYER_PRESENT)
    return set_auto(state, seat, on=True) if state.stage is Stage.ROUND else unseat(state, [seat])


def with_forfeits(ended: Ended, state: TableState, absent: list[Seat]) -> Ended:
    """In a match, the sides of these seats forfeit."""
    if not state.terms.match:
        return ended
    return replace(ended, forfeits=tuple(sorted(set(map(side_of, absent)))), absent=tuple(absent))


def _ended_by(state: TableState, seat: Seat, absent: list[Seat]) -> Ended:
    cost = leaving_cost(state, seat)
    cause = Ending.ESCAPE if cost else Ending.LEFT
    return with_forfeits(Ended(cause, seat, state.people[seat], cost), state, absent)
