"""Finding Friends (找朋友): each seat has its own level, and joins the banker by a called card."""

from collections.abc import Collection

from games.rules.seats import Seat
from games.rules.variants.base import BaseVariant


class FindingFriends(BaseVariant, frozen=True, tag="finding_friends"):
    @property
    def teams(self) -> int:
        return self.seats

    @property
    def call_count(self) -> int:
        return self.full_side - 1

    def bankers_side(self, banker: Seat, friends: Collection[Seat]) -> tuple[Seat, ...]:
        return tuple(sorted({banker, *friends}))
