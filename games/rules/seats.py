"""Seats, numbered in playing order, and the four of the standard game.

`SEATS` and `partner_of` are true only of the standard game. Code that any table can reach asks the
`Variant`, or checks first that the seats are four.
"""

from typing import Final, TypeAlias

Seat: TypeAlias = int
Side: TypeAlias = int
"""With fixed sides, 0 for the even seats and 1 for the odd."""
Team: TypeAlias = int
"""Seats that share a level: a fixed side, or in Finding Friends one seat."""

SEATS: Final = (0, 1, 2, 3)
MOST_SEATS: Final = 8


def partner_of(seat: Seat) -> Seat:
    return (seat + 2) % len(SEATS)


def side_of(seat: Seat) -> Side:
    return seat % 2
