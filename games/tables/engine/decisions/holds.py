"""Pausing, and taking a play back (悔牌). Either holds up play and its clocks for a while."""

from games.rules.refusals import Refused
from games.rules.seats import Seat
from games.rules.state import Phase, plays_in
from games.tables.engine.commands import AnswerTakeBack, AskToTakeBack, HoldCommand, Pause
from games.tables.engine.decisions.turns import round_in_play
from games.tables.engine.events import Agreed, Decision, Held, Released, TakenBack
from games.tables.engine.refusals import TableReason
from games.tables.engine.state import Hold, Stage, TableState


def decide(state: TableState, seat: Seat, command: HoldCommand) -> Decision:
    hold, user_id = state.hold, state.people[seat]
    match command:
        case Pause(on=True) if may_pause(state, seat):
            return [Held(user_id)]
        case Pause(on=False) if hold and not hold.is_take_back:
            return [Released(is_overruled=hold.user_id != user_id)]
        case AskToTakeBack(turn):
            return _ask(state, seat, turn)
        case AnswerTakeBack(seq, agrees) if hold and hold.is_take_back and hold.seq == seq:
            return _agree(state, hold, seat) if agrees else [Released()]
    raise Refused(TableReason.NOT_NOW)


def may_pause(state: TableState, seat: Seat) -> bool:
    """Whether the seat may pause.

    It may not during the deal, nor before its next play if someone ended its last pause.
    """
    if state.people[seat] in state.refused_pause:
        return False
    is_dealing = state.round is not None and state.round.phase is Phase.DEALING
    return state.terms.is_private and state.is_in_series and not (is_dealing or state.hold)


def may_take_back(state: TableState, seat: Seat) -> bool:
    terms, round_ = state.terms, state.round
    is_fair = not (terms.has_stakes or terms.match) and terms.allows_help
    if not (is_fair and (terms.take_backs or len(state.people) == 1)) or state.hold:
        return False
    if round_ is None or state.stage is not Stage.ROUND or state.occupant(seat).is_automatic:
        return False
    has_played = bool(round_.tricks) or any(play.seat == seat for play in round_.plays)
    # What a set deal was given stands.
    is_own = has_played and not (
        terms.set_deal and plays_kept(state, seat) < terms.set_deal.given_plays
    )
    return is_own and state.people[seat] not in state.refused_take_back


def awaited(state: TableState, hold: Hold) -> list[Seat]:
    """Return the seats whose people have yet to agree."""
    done = hold.agreed | {hold.user_id}
    return [seat for seat, user_id in state.people.items() if user_id not in done]


def run_out(state: TableState) -> Decision:
    """End a hold whose time is up. A take-back needs the consent of all who are still seated."""
    hold = state.hold
    asker = state.seat_of(hold.user_id) if hold and hold.is_take_back else None
    if hold is None or asker is None or awaited(state, hold):
        return [Released()]
    return [TakenBack(asker, plays_kept(state, asker))]


def _ask(state: TableState, seat: Seat, turn: int) -> Decision:
    """Others may have played since the asker's `turn`, but it must still be about the same play."""
    if state.hold:
        raise Refused(TableReason.PAUSED)
    if not may_take_back(state, seat):
        raise Refused(TableReason.NO_TAKE_BACK)
    if turn < state.played_at[seat]:
        raise Refused(TableReason.STALE_TURN)
    if len(state.people) > 1:
        return [Held(state.people[seat], is_take_back=True)]
    return [TakenBack(seat, plays_kept(state, seat))]


def _agree(state: TableState, hold: Hold, seat: Seat) -> Decision:
    if (asker := state.seat_of(hold.user_id)) is None:
        return [Released()]
    if seat not in (seats := awaited(state, hold)):
        raise Refused(TableReason.NOT_NOW)
    agreed = Agreed(state.people[seat])
    return [agreed] if seats != [seat] else [agreed, TakenBack(asker, plays_kept(state, asker))]


def plays_kept(state: TableState, seat: Seat) -> int:
    """Count the plays before the seat's last."""
    plays = plays_in(round_in_play(state))
    return max(at for at, play in enumerate(plays) if play.seat == seat)
