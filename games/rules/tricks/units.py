"""Singles, sets and tractors, and how a lead is read as them."""

from collections import Counter
from functools import lru_cache
from typing import TypeAlias

from msgspec import Struct

from games.rules.cards import Card, Cards
from games.rules.order import Order


class Size(Struct, frozen=True):
    width: int
    length: int

    @property
    def multiplier(self) -> int:
        """What the kitty is multiplied by (抠底): 4455 gives 4 x 4."""
        return int((2 * self.width) ** self.length)

    @property
    def card_count(self) -> int:
        return self.width * self.length


Shape: TypeAlias = tuple[Size, ...]
"""The sizes of a lead's units, the main unit first."""


class Unit(Struct, frozen=True):
    width: int
    faces: Cards
    """One card for each of the unit's steps, from the top."""

    @property
    def size(self) -> Size:
        return Size(self.width, len(self.faces))

    @property
    def cards(self) -> Cards:
        return tuple(face for face in self.faces for _ in range(self.width))


def read_units(order: Order, cards: Cards) -> tuple[Unit, ...]:
    """Read cards of one suit as a lead is read, by falling multiplier and then falling size."""
    chains: list[tuple[int, list[Card]]] = []
    for card, width in Counter(order.sorted(cards)).items():
        # Of several chains that end on the step above, the first began highest and so is longest.
        for chain_width, faces in chains:
            if chain_width == width > 1 and order.step[faces[-1]] == order.step[card] + 1:
                faces.append(card)
                break
        else:
            chains.append((width, [card]))
    units = [Unit(width, tuple(faces)) for width, faces in chains]
    return tuple(sorted(units, key=lambda unit: (-unit.size.multiplier, -unit.size.card_count)))


@lru_cache(maxsize=4096)
def shape_of(order: Order, lead: Cards) -> Shape:
    return tuple(unit.size for unit in read_units(order, lead))
