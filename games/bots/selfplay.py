"""A whole round between bots, with no table and no clock."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import TypeAlias

from games.rules import moves
from games.rules.cards import Cards
from games.rules.events import RoundEvent, Shuffled
from games.rules.state import Round, apply, begin
from games.rules.views import SeatView, view_of

Player: TypeAlias = Callable[[SeatView], Cards]


def play_round(
    deal: Shuffled, players: Sequence[Player]
) -> Iterator[tuple[list[RoundEvent], Round]]:
    """Play a round, and yield each move's events with the state after them.

    A seat may declare as it gets each card, and once more at the end.
    """
    state = begin(deal)
    size = state.deal_size
    for card in range(size + deal.variant.seats - 1):
        seat, dealt = deal.variant.seat_after(deal.first, card), min(card + 1, size)
        if cards := players[seat](view_of(state, seat, dealt)):
            events = moves.decide_declare(state, seat, cards, dealt)
            yield events, (state := reduce(apply, events, state))
    events = moves.decide_close_deal(state)
    yield events, (state := reduce(apply, events, state))
    yield from play_on(state, players)


def play_on(state: Round, players: Sequence[Player]) -> Iterator[tuple[list[RoundEvent], Round]]:
    """Play out a round whose deal is over."""
    while state.turn is not None:
        events = moves.decide_move(
            state, state.turn, players[state.turn](view_of(state, state.turn))
        )
        yield events, (state := reduce(apply, events, state))
