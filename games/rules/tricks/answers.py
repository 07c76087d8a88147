"""The best answer that some cards of the led suit can make to a lead."""

from collections.abc import Iterator
from typing import NamedTuple

from games.rules.cards import Card, Cards
from games.rules.order import Order
from games.rules.tricks.ceilings import ceiling_by_columns, ceiling_by_hand
from games.rules.tricks.columns import Layout, Placement, Runs, Sets, Strip, Widths, strips_of
from games.rules.tricks.units import Shape


class Quality(NamedTuple):
    """How good an answer is. As tuples compare, wider sets count first and longer runs second."""

    widths: Widths
    runs: Runs


class Answers:
    """A memoised search, longest run first, among the placements that keep the widest sets."""

    def __init__(self, order: Order, shape: Shape, cards: Cards) -> None:
        self._sets = Sets(order, cards)
        self._start = Layout(strips_of(shape), self._sets.copies)
        self._longest = max(size.length for size in shape)
        self._known: dict[tuple[Layout, int, frozenset[Strip]], Runs] = {}

    def best(self) -> Quality:
        return Quality(self._start.widest, self._runs(self._start, self._longest))

    def is_as_good_with(self, card: Card, copies: int) -> bool:
        """Whether the best answer would be as good if only so many of this card were held."""
        kept = tuple(
            (copies if copies > 1 else 0) if face == card else held
            for face, held in zip(self._sets.faces, self._start.copies, strict=True)
        )
        layout, best = Layout(self._start.strips, kept), self.best()
        return layout.widest == best.widths and self._runs(layout, self._longest) == best.runs

    def best_sets(self) -> Cards:
        """The sets of one best answer, leaning to the cards that were given first."""
        cards: Cards = ()
        layout = self._start
        while any(layout.widest):
            runs = self._runs(layout, self._longest)
            placement = next(self._best_placements(layout, runs[0] if runs else 1))
            cards += self._sets.cards_of(placement)
            layout = placement.rest
        return cards

    def best_faces(self) -> set[Card]:
        """Every card that is in a set of some best answer."""
        best = self.best()
        lengths = set(best.runs) | ({1} if sum(best.widths) > sum(best.runs) else set())
        found: set[int] = set()
        for length in lengths:
            for placement in self._sets.placements(self._start, length):
                if not found.issuperset(placement.chain) and self._keeps(best.runs, placement):
                    found.update(placement.chain)
        return {self._sets.faces[index] for index in found}

    def _best_placements(self, layout: Layout, length: int) -> Iterator[Placement]:
        runs = self._runs(layout, self._longest)
        return (each for each in self._sets.placements(layout, length) if self._keeps(runs, each))

    def _keeps(self, runs: Runs, placement: Placement) -> bool:
        lengths = (len(placement.chain), *self._runs(placement.rest, self._longest))
        return tuple(sorted((each for each in lengths if each > 1), reverse=True)) == runs

    def _runs(self, layout: Layout, length: int, barred: frozenset[Strip] = frozenset()) -> Runs:
        """Return the best runs of at most this length.

        On a barred strip they must be shorter still.
        """
        if length < 2:
            return ()
        key = (layout, length, barred)
        if key not in self._known:
            self._known[key] = self._search(layout.in_lanes(), length, barred)
        return self._known[key]

    def _search(self, layout: Layout, length: int, barred: frozenset[Strip]) -> Runs:
        """Branch on the strip with fewest choices: it takes a run of this length, or is barred."""
        choices = {
            strip: placements
            for strip in dict.fromkeys(layout.strips)
            if strip not in barred
            and (placements := list(self._sets.placements_on(layout, strip, length)))
        }
        if not choices:
            return self._runs(layout, length - 1)
        tightest = min(choices, key=lambda strip: len(choices[strip]))
        reach = {
            strip: length if strip in choices else self._reach(layout, strip, length - 1)
            for strip in set(layout.strips)
        }
        ceiling = min(
            ceiling_by_hand(layout, self._sets.steps, length), ceiling_by_columns(layout, reach)
        )
        best: Runs = ()
        for placement in choices[tightest]:
            best = max(best, (length, *self._runs(placement.rest, length, barred)))
            if best >= ceiling:
                return best
        if best >= ceiling_by_columns(layout, reach | {tightest: length - 1}):
            return best
        return max(best, self._runs(layout, length, barred | {tightest}))

    def _reach(self, layout: Layout, strip: Strip, longest: int) -> int:
        """The longest run, up to the given length, that the strip can take."""
        lengths = range(min(longest, len(strip)), 1, -1)
        return next((n for n in lengths if any(self._sets.placements_on(layout, strip, n))), 1)
