"""What all variants share, and the questions that each answers in its own way."""

from collections.abc import Collection
from typing import Final

from msgspec import Struct

from games.rules.cards import DECK, Decks
from games.rules.seats import Seat

SMALLEST_KITTY: Final = 6
MOST_SEATS_FOR_TWO_DECKS: Final = 6


class BaseVariant(Struct, frozen=True, tag_field="kind", gc=False):
    seats: int

    @property
    def teams(self) -> int:
        """How many levels a series keeps. The seats take them in turn, round the table."""
        raise NotImplementedError

    @property
    def call_count(self) -> int:
        """How many calls the banker makes."""
        raise NotImplementedError

    def bankers_side(self, banker: Seat, friends: Collection[Seat]) -> tuple[Seat, ...]:
        """Return the seats known to be on the banker's side, in rising order."""
        raise NotImplementedError

    @property
    def kind(self) -> str:
        """Its name in the log, the socket, the API and records."""
        return str(self.__struct_config__.tag)

    @property
    def every_seat(self) -> range:
        return range(self.seats)

    @property
    def full_side(self) -> int:
        """How many seats the banker's side is meant to have."""
        return self.seats // 2

    @property
    def offered_decks(self) -> tuple[Decks, ...]:
        return (2, 3, 4) if self.seats <= MOST_SEATS_FOR_TWO_DECKS else (3, 4)

    @property
    def usual_decks(self) -> Decks:
        usual: dict[int, Decks] = {4: 2, 8: 4}
        return usual.get(self.seats, 3)

    def decks_near(self, decks: Decks) -> Decks:
        return max(decks, min(self.offered_decks))

    def check_decks(self, decks: Decks) -> None:
        if decks not in self.offered_decks:
            raise ValueError(f"{self.seats} seats need 3 or 4 decks")

    def seat_after(self, seat: Seat, places: int = 1) -> Seat:
        return (seat + places) % self.seats

    def seats_after(self, seat: Seat) -> list[Seat]:
        """Return the other seats, in playing order."""
        return [self.seat_after(seat, places) for places in range(1, self.seats)]

    def hand_size(self, decks: Decks) -> int:
        return (len(DECK) * decks - SMALLEST_KITTY) // self.seats

    def kitty_size(self, decks: Decks) -> int:
        return len(DECK) * decks - self.seats * self.hand_size(decks)
