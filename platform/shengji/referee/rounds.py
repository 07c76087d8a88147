"""A round of Finding Friends of which only the calls, the tricks and the kitty are known."""

from functools import reduce

from msgspec.structs import replace

from games.rules import moves
from games.rules.calls import Calls
from games.rules.cards import Cards, Suit
from games.rules.events import Played, Scored, Shuffled
from games.rules.seats import Seat
from games.rules.state import Phase, Round, apply, begin, cards_in
from games.rules.tricks.winning import winning_play


def play_out(
    deal: Shuffled, trump: Suit | None, kitty: Cards, calls: Calls, tricks: list[list[Cards]]
) -> tuple[tuple[Seat, ...], Scored]:
    """Return the banker's side and the score. The calls are judged, and the plays are not."""
    state = replace(begin(deal), phase=Phase.CALLING, turn=deal.banker, trump=trump, kitty=kitty)
    plays = _seated(state, tricks)
    hands = (
        cards_in(each for each in plays if each.seat == seat) for seat in deal.variant.every_seat
    )
    state = replace(state, hands=tuple(hands))
    state = reduce(apply, moves.decide_call(state, state.known_banker, calls), state)
    for play in plays:
        state = reduce(apply, moves.with_consequences(state, play), state)
    if state.score is None:
        raise LookupError("the last trick did not end the round")
    return state.side, state.score


def _seated(state: Round, tricks: list[list[Cards]]) -> list[Played]:
    plays: list[Played] = []
    leader = state.known_banker
    for trick in tricks:
        plays += map(Played, [leader, *state.variant.seats_after(leader)], trick)
        leader = state.variant.seat_after(leader, winning_play(state.order, trick))
    return plays
