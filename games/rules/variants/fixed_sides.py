"""Even seats play odd seats, and each side shares a level. With four, it is the standard game."""

from collections.abc import Collection

from games.rules.seats import Seat, side_of
from games.rules.variants.base import BaseVariant


class FixedSides(BaseVariant, frozen=True, tag="fixed_sides"):
    @property
    def teams(self) -> int:
        return 2

    @property
    def call_count(self) -> int:
        return 0

    def bankers_side(self, banker: Seat, friends: Collection[Seat]) -> tuple[Seat, ...]:
        return tuple(range(side_of(banker), self.seats, 2))
