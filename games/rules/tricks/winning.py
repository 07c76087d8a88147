"""Who wins a trick."""

from collections.abc import Sequence
from functools import cache

from games.rules.cards import Cards
from games.rules.order import TRUMPS, Order
from games.rules.tricks.columns import Layout, Sets, Widths, strips_of
from games.rules.tricks.units import Shape, shape_of


def winning_play(order: Order, plays: Sequence[Cards]) -> int:
    """The index of the play that is winning so far; the leader's is 0."""
    lead = plays[0]
    shape = shape_of(order, lead)
    strengths = {}
    for index, play in enumerate(plays):
        suit = order.sole_suit(play)
        if suit in (order.suit[lead[0]], TRUMPS):
            top = _main_unit_step(order, shape, play)
            if top is not None:
                strengths[index] = (suit == TRUMPS, top)
    return max(strengths, key=strengths.__getitem__)


def _main_unit_step(order: Order, shape: Shape, play: Cards) -> int | None:
    """How high the play can fill the main unit while filling the rest; None if it cannot."""
    main = shape[0]
    if main.width == 1:
        return max(order.step[card] for card in play)

    sets = Sets(order, order.sorted(play))
    layout = Layout(strips_of(shape), sets.copies)
    columns = [column for strip in layout.strips for column in strip]
    if layout.widest != Widths(columns.count(4), columns.count(3), columns.count(2)):
        return None

    @cache
    def fills_tractors(rest: Layout) -> bool:
        """Whether the other led tractors can be filled too.

        Placements keep the widest sets, so plain sets need no search.
        """
        longest = max(rest.strips, key=len, default=())
        return len(longest) < 2 or any(
            fills_tractors(each.rest) for each in sets.placements_on(rest, longest, len(longest))
        )

    for top, rest in sorted(
        (
            (sets.steps[each.chain[-1]], each.rest)
            for each in sets.placements_on(layout, (main.width,) * main.length, main.length)
        ),
        reverse=True,
    ):
        if fills_tractors(rest):
            return top
    return None
