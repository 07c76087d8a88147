"""The kitty (抠底), the result of a round, and what it is worth in rating."""

from collections.abc import Iterable
from typing import Final, Literal

from msgspec import Struct

from games.rules.cards import Cards, Decks
from games.rules.house import STANDARD, HouseRules
from games.rules.order import Order
from games.rules.tricks.units import Size, shape_of

BAND_POINTS_PER_DECK: Final = 20
BANDS_TO_WIN: Final = 2
K_THRESHOLDS: Final = (100, 400, 1200, 3000)


class Outcome(Struct, frozen=True):
    winner: Literal["banker", "attackers"]
    levels: int
    """How far the winners go up."""

    @property
    def base_rating(self) -> int:
        return self.levels + (1 if self.winner == "banker" else 2)

    def rating(self, k: int) -> int:
        """What each winner gains and each loser loses."""
        return self.base_rating * k

    def bonus(self, kitty_multiplier: int | None) -> int:
        """What multiplies the coins besides K, given the multiplier of a kitty with points."""
        return kitty_multiplier if kitty_multiplier and self.winner == "attackers" else 1


def kitty_multiplier(order: Order, last_lead: Cards, house: HouseRules = STANDARD) -> int:
    return multiplier_of(shape_of(order, last_lead)[0], house)


def multiplier_of(main_unit: Size, house: HouseRules) -> int:
    return 2 * main_unit.card_count if house.kitty_counts_cards else main_unit.multiplier


def band_points(decks: Decks) -> int:
    return BAND_POINTS_PER_DECK * decks


def next_band(decks: Decks, captured: int) -> int:
    """The points at which the attackers' next band begins."""
    return (captured // band_points(decks) + 1) * band_points(decks)


def outcome_of(decks: Decks, captured: int) -> Outcome:
    bands = captured // band_points(decks)
    if bands >= BANDS_TO_WIN:
        return Outcome("attackers", bands - BANDS_TO_WIN)
    return Outcome("banker", 3 if captured == 0 else BANDS_TO_WIN - bands)


def k_factor(ratings: Iterable[int]) -> int:
    """K (底分倍率), set by the lowest rating at the table."""
    lowest = min(ratings)
    return 1 + sum(lowest >= threshold for threshold in K_THRESHOLDS)
