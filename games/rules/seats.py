"""The four seats, numbered in playing order. Seats 0 and 2 are side 0; 1 and 3 are side 1."""

from typing import Final, TypeAlias

Seat: TypeAlias = int
Side: TypeAlias = int

SEATS: Final = (0, 1, 2, 3)


def seat_after(seat: Seat, places: int = 1) -> Seat:
    return (seat + places) % len(SEATS)


def partner_of(seat: Seat) -> Seat:
    return seat_after(seat, 2)


def side_of(seat: Seat) -> Side:
    return seat % 2
