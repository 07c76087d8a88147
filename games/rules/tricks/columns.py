"""Laying a hand's sets on the columns of a lead: the geometry under following and ruffing.

Everything here works on the number of copies at each step and never on subsets of cards, which
is what keeps a thirty-card throw quick to judge.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple, TypeAlias

from games.rules.cards import Cards
from games.rules.order import Order
from games.rules.tricks.units import Shape

Strip: TypeAlias = tuple[int, ...]
"""The room left in neighbouring columns of one led unit, from its lowest step."""
Chain: TypeAlias = tuple[int, ...]
"""Faces on consecutive steps, from the lowest, as indexes into `Sets.faces`."""
Runs: TypeAlias = tuple[int, ...]
"""The lengths of an answer's runs, longest first. A lone set is no run."""


class Widths(NamedTuple):
    """How many sets of each width an answer has. The greater tuple is the better answer."""

    quads: int
    triples: int
    pairs: int

    def less(self, laid: tuple[int, ...]) -> "Widths":
        return Widths(
            self.quads - laid.count(4), self.triples - laid.count(3), self.pairs - laid.count(2)
        )


class Layout(NamedTuple):
    """The columns still open, and the copies of each face still in hand (none, or two up)."""

    strips: tuple[Strip, ...]
    copies: tuple[int, ...]

    @property
    def widest(self) -> Widths:
        """The widest sets that can still be laid."""
        room = [column for strip in self.strips for column in strip]
        quads = min(self.copies.count(4), room.count(4))
        hand_quads, hand_triples = self.copies.count(4) - quads, self.copies.count(3)
        room_quads, room_triples = room.count(4) - quads, room.count(3)
        triples = min(hand_quads + hand_triples, room_quads + room_triples)
        pairs = min(
            _pairs_left(hand_quads, hand_triples, triples) + self.copies.count(2),
            _pairs_left(room_quads, room_triples, triples) + room.count(2),
        )
        return Widths(quads, triples, pairs)

    def in_lanes(self) -> "Layout":
        """Split each strip of quads into two strips of pairs, once only pairs are left to lay."""
        if all(2 in strip for strip in self.strips) or any(self.widest[:2]):
            return self
        lanes = (
            lane
            for strip in self.strips
            for lane in ([strip] if 2 in strip else [(2,) * len(strip)] * (strip[0] // 2))
        )
        return Layout(tuple(sorted(lanes)), self.copies)


def _pairs_left(quads: int, triples: int, triples_taken: int) -> int:
    """Count the pairs that remain.

    A triple is taken from a quad only as a last resort, since a quad holds two pairs.
    """
    return 2 * quads + triples - triples_taken - max(0, triples_taken - triples)


class Placement(NamedTuple):
    chain: Chain
    laid: tuple[int, ...]
    rest: Layout


def strips_of(shape: Shape) -> tuple[Strip, ...]:
    """Return a strip for each led set or tractor.

    A single's column takes no set, so it has no strip.
    """
    return tuple(sorted((size.width,) * size.length for size in shape if size.width > 1))


class Sets:
    """The sets among some cards of one suit. Faces that come first are tried first."""

    def __init__(self, order: Order, cards: Cards) -> None:
        held = {card: copies for card, copies in Counter(cards).items() if copies > 1}
        self.faces = tuple(held)
        self.copies = tuple(held.values())
        self.steps = tuple(order.step[face] for face in self.faces)
        self._chains: list[list[Chain]] = [[], [(index,) for index in range(len(held))]]

    def chains(self, length: int) -> list[Chain]:
        while len(self._chains) <= length:
            longer = [
                (*chain, index)
                for chain in self._chains[-1]
                for index, step in enumerate(self.steps)
                if step == self.steps[chain[-1]] + 1
            ]
            self._chains.append(sorted(longer, key=sum))
        return self._chains[length]

    def cards_of(self, placement: Placement) -> Cards:
        laid = zip(placement.chain, placement.laid, strict=True)
        return tuple(self.faces[index] for index, width in laid for _ in range(width))

    def placements(self, layout: Layout, length: int) -> Iterator[Placement]:
        """Each way to lay a run of this length and still reach the layout's widest sets."""
        for chain in self.chains(length):
            for strip in dict.fromkeys(layout.strips):
                yield from _placements(layout, strip, [chain])

    def placements_on(self, layout: Layout, strip: Strip, length: int) -> Iterator[Placement]:
        """Yield the placements of a run of this length that lie on this strip."""
        return _placements(layout, strip, self.chains(length))


def _placements(layout: Layout, strip: Strip, chains: list[Chain]) -> Iterator[Placement]:
    if not chains or len(chains[0]) > len(strip):
        return
    widest = layout.widest
    for chain in chains:
        held = [layout.copies[index] for index in chain]
        if 0 in held:
            continue
        for start in _starts(strip, held):
            placement = _lay(layout, chain, strip, start)
            if placement.rest.widest == widest.less(placement.laid):
                yield placement


def _starts(strip: Strip, held: list[int]) -> range:
    """Return the columns at which a run may start.

    Where a run lies matters only if some column may be shared by two pairs.
    """
    is_even = strip.count(strip[0]) == len(strip)
    if is_even and (strip[0] < 4 or 2 not in held):
        return range(1)
    return range(len(strip) - len(held) + 1)


def _lay(layout: Layout, chain: Chain, strip: Strip, start: int) -> Placement:
    """Lay a run on a strip.

    Each set goes down as wide as it can: a narrower one would give up width for nothing.
    """
    room, copies, laid = list(strip), list(layout.copies), []
    for column, index in enumerate(chain, start):
        width = min(room[column], copies[index])
        laid.append(width)
        room[column] = 2 if room[column] - width == 2 else 0
        copies[index] = 2 if copies[index] - width == 2 else 0
    strips = list(layout.strips)
    strips.remove(strip)
    strips += [tuple(part) for is_open, part in groupby(room, bool) if is_open]
    return Placement(chain, tuple(laid), Layout(tuple(sorted(strips)), tuple(copies)))
