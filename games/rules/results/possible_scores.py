"""Whether a figure that someone has typed in could be the attackers' points in a round."""

from typing import Final

from games.rules.cards import RANKS, Decks
from games.rules.house import FAILED_THROW_POINTS, HouseRules
from games.rules.results.scoring import multiplier_of
from games.rules.tricks.units import Size
from games.rules.variants import STANDARD_GAME

POINTS_PER_DECK: Final = 100
LONGEST_TRACTOR: Final = len(RANKS) + 3
"""Twelve plain ranks of trumps, the two kinds of level card, and the two jokers."""


def could_be_captured(decks: Decks, house: HouseRules, points: int) -> bool:
    """Whether the attackers could end a round with these points.

    It tries every worth of kitty under every multiplier, with the other points in tricks.
    """
    if points < 0 or points % 5:
        return False
    total = POINTS_PER_DECK * decks
    penalties = (
        FAILED_THROW_POINTS * STANDARD_GAME.hand_size(decks) if house.failed_throw_costs else 0
    )
    return any(
        -penalties <= points - kitty * multiplier <= total - kitty + penalties
        for kitty in range(0, 10 * STANDARD_GAME.kitty_size(decks) + 1, 5)
        for multiplier in _multipliers(decks, house)
    )


def _multipliers(decks: Decks, house: HouseRules) -> set[int]:
    tractors = (
        Size(width, length)
        for width in range(2, decks + 1)
        for length in range(
            1,
            min(LONGEST_TRACTOR + house.twos_are_trumps, STANDARD_GAME.hand_size(decks) // width)
            + 1,
        )
    )
    return {multiplier_of(size, house) for size in (Size(1, 1), *tractors)}
