"""What a table will do next by itself, and when. Every deadline is worked out here."""

from enum import Enum, auto
from typing import NamedTuple

from games.rules.state import Phase, Round
from games.rules.views import SeatView, view_of
from games.tables.engine import delays
from games.tables.engine.state import Stage, TableState


class TimedAction(Enum):
    FILL_SEATS = auto()
    END_CALL = auto()
    """A room without bots stops waiting for those of its four who have not come."""
    BEGIN_ROUND = auto()
    CLOSE_DEAL = auto()
    MOVE = auto()
    """A bot's move, or auto-play's."""
    TIME_OUT = auto()
    END_HOLD = auto()
    DROP_UNREADY = auto()
    NO_SHOW = auto()
    CALL_TIME = auto()
    GIVE_UP = auto()
    """No clock runs, and patience has run out."""


class Due(NamedTuple):
    action: TimedAction
    at_ms: int


def next_due(state: TableState) -> Due | None:
    stage = state.stage
    if stage is Stage.CLOSED or state.is_halted:
        return None
    if hold := state.hold:
        wait_ms = delays.TAKE_BACK_MS if hold.is_take_back else state.paced_ms(delays.LONGEST_PAUSE)
        return Due(TimedAction.END_HOLD, hold.since_ms + wait_ms)
    if stage is Stage.ROUND and state.round:
        return _due_in_round(state, state.round)
    return _due_in_match(state) if state.is_in_match else _due_before_round(state)


def _due_in_match(state: TableState) -> Due | None:
    """Return what is due between a match's rounds. It has at least one round, however late."""
    due = None if state.is_waiting_for_tournament else _due_before_round(state)
    ends_at_ms = state.orders.ends_at_ms
    if state.round and ends_at_ms and (due is None or ends_at_ms <= due.at_ms):
        counted_by_ms = min(state.stood_until_ms, ends_at_ms) + delays.LAG_COUNTED_MS
        return Due(TimedAction.CALL_TIME, max(ends_at_ms, counted_by_ms))
    return due


def _due_before_round(state: TableState) -> Due:
    stage = state.stage
    if not state.unready and (state.takes_joiners or not state.ended):
        # Joiners whose company has left get the time to notice, and to leave too.
        pause_ms = state.paced_ms(delays.BOTS_FILL) if state.joiners and not state.people else 0
        return Due(TimedAction.BEGIN_ROUND, state.since_ms + pause_ms)
    if stage is Stage.GATHERING and state.takes_joiners:
        return Due(TimedAction.FILL_SEATS, state.since_ms + state.paced_ms(delays.BOTS_FILL))
    if ends_ms := call_ends_ms(state):
        return Due(TimedAction.END_CALL, ends_ms)
    is_arriving = stage is Stage.GATHERING or any(map(state.awaits_player, state.every_seat))
    if state.is_in_match and is_arriving:
        return Due(TimedAction.NO_SHOW, state.since_ms + state.orders.arrival_ms)
    return _due_after_round(state) or _patience(state)


def _due_after_round(state: TableState) -> Due | None:
    is_over = state.stage is Stage.SERIES_OVER
    is_rematch_awaited = is_over and state.takes_joiners and state.is_anyone_waiting
    if is_rematch_awaited or (state.stage is Stage.BETWEEN_ROUNDS and state.clocks):
        wait = delays.READING_RESULT + (delays.READY if state.has_company else delays.READY_ALONE)
        return Due(TimedAction.DROP_UNREADY, state.since_ms + state.paced_ms(wait))
    if is_over and (state.is_in_room or state.terms.match):
        return Due(TimedAction.GIVE_UP, state.since_ms + state.paced_ms(delays.LINGER))
    return None


def call_ends_ms(state: TableState) -> int | None:
    """Return by when the four of a room without bots must be here, or None if there are fewer."""
    if not (state.waits_for_four and state.is_full):
        return None
    return state.since_ms + max(state.paced_ms(delays.CALL), delays.ARRIVAL_MS)


def allowance_ms(state: TableState) -> int | None:
    """The time for the present turn before the reserve is drawn on; None if no clock runs."""
    if state.clocks is None or state.round is None:
        return None
    seconds = {
        Phase.BURYING: state.clocks.bury_seconds,
        Phase.CALLING: state.clocks.bury_seconds,
        Phase.EXCHANGING: delays.EXCHANGE,
    }
    return state.paced_ms(seconds.get(state.round.phase, state.clocks.turn_seconds))


def needs_master(state: TableState) -> bool:
    """Whether a round is going on by itself in a room that promises `master`."""
    if not (state.terms.promises_master and state.stage is Stage.ROUND):
        return False
    return (due := next_due(state)) is not None and due.action is not TimedAction.GIVE_UP


def is_masters_turn(state: TableState) -> bool:
    turn = state.round.turn if state.round and needs_master(state) else None
    return turn is not None and state.level_at(turn) == "master"


def views_for_bots(state: TableState, action: TimedAction) -> list[SeatView]:
    """Return the views that bots must be asked about before the action is done."""
    round_ = state.round
    if round_ and round_.turn is not None and action in (TimedAction.MOVE, TimedAction.TIME_OUT):
        # For a person, the table passes.
        is_pass = round_.phase is Phase.EXCHANGING and round_.turn in state.people
        return [] if is_pass else [view_of(round_, round_.turn)]
    # A last look lets bots declare at a table that nobody watched being dealt.
    if round_ and action is TimedAction.CLOSE_DEAL and round_.standing is None:
        return views_for_declaring(state, round_.deal_size)
    return []


def views_for_declaring(state: TableState, dealt: int) -> list[SeatView]:
    """Return the views of the automatic seats that could declare, in dealing order."""
    if state.round is None or state.stage is not Stage.ROUND or state.terms.guided:
        return []
    first = state.round.deal.first
    seats = (first, *state.round.variant.seats_after(first))
    views = (
        view_of(state.round, seat, dealt) for seat in seats if state.occupant(seat).is_automatic
    )
    return [view for view in views if view.offers]


def _due_in_round(state: TableState, round_: Round) -> Due:
    if round_.turn is None:
        if round_.standing and round_.standing.locked:
            return Due(TimedAction.CLOSE_DEAL, state.deal_until_ms)
        is_learning = state.terms.guided and round_.standing is None
        window = delays.LEARNERS_WINDOW if is_learning else delays.DECLARING_WINDOW
        return Due(TimedAction.CLOSE_DEAL, state.clock_began_ms + state.paced_ms(window))
    occupant = state.occupant(round_.turn)
    if occupant.is_automatic:
        return Due(TimedAction.MOVE, state.since_ms + state.paced_ms(_pause(round_)))
    if (allowance := allowance_ms(state)) is None:
        return _patience(state)
    reserve_ms = occupant.reserve_ms if round_.phase is Phase.PLAYING else 0
    return Due(TimedAction.TIME_OUT, state.since_ms + allowance + reserve_ms)


def _pause(round_: Round) -> float:
    """Return the pause before an automatic move.

    It depends on nothing in the hand, or the wait would give the hand away.
    """
    if round_.phase in (Phase.BURYING, Phase.CALLING):
        return delays.AUTOMATIC_BURY
    if round_.phase is Phase.EXCHANGING:
        return delays.AUTOMATIC_EXCHANGE
    follows_a_trick = bool(round_.tricks) and not round_.plays
    return delays.AUTOMATIC_PLAY + (delays.TRICK_HOLD if follows_a_trick else 0)


def _patience(state: TableState) -> Due:
    return Due(TimedAction.GIVE_UP, state.since_ms + state.paced_ms(delays.PATIENCE))
