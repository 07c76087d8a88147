"""How a series moves on: both sides' levels, the bank, and the three plans."""

from typing import Annotated, Final, TypeAlias

from msgspec import Meta, Struct

from games.rules.cards import RANKS, Rank
from games.rules.house import STANDARD, HouseRules
from games.rules.scoring import Outcome
from games.rules.seats import Seat, Side, partner_of, seat_after, side_of

MAX_PLANNED_ROUNDS: Final = 100
POINT_RANKS: Final = ("5", "T", "K")

Level: TypeAlias = int
"""Steps up from the first 2, so that laps count: 0 is 2, 12 is A, and 13 is 2 again."""


def rank_of(level: Level) -> Rank:
    return RANKS[level % len(RANKS)]


def lap_of(level: Level) -> int:
    return level // len(RANKS)


def level_of(rank: Rank) -> Level:
    return RANKS.index(rank)


class PlannedRounds(Struct, frozen=True, tag="rounds", tag_field="kind"):
    rounds: Annotated[int, Meta(ge=1, le=MAX_PLANNED_ROUNDS)]


class TargetLevel(Struct, frozen=True, tag="target", tag_field="kind"):
    target: Annotated[Level, Meta(ge=1, lt=len(RANKS))]


class Open(Struct, frozen=True, tag="open", tag_field="kind"):
    pass


Plan: TypeAlias = PlannedRounds | TargetLevel | Open


class Progress(Struct, frozen=True):
    """Where a series stands between two rounds."""

    levels: tuple[Level, Level] = (0, 0)
    banker: Seat | None = None
    """None before the first round, in which the bank is won by declaring."""
    rounds_played: int = 0

    @property
    def level(self) -> Rank:
        """The level of the next round."""
        return rank_of(self.levels[self.bank_side])

    @property
    def bank_side(self) -> Side:
        """The side that holds the bank. Before the first round the sides are level, and it is 0."""
        return 0 if self.banker is None else side_of(self.banker)

    @property
    def leading_side(self) -> Side | None:
        first, second = self.levels
        return None if first == second else int(second > first)

    def after(
        self, banker: Seat, outcome: Outcome, plan: Plan | None = None, house: HouseRules = STANDARD
    ) -> "Progress":
        has_held = outcome.winner == "banker"
        next_banker = partner_of(banker) if has_held else seat_after(banker)
        levels, side = list(self.levels), side_of(next_banker)
        # Any stop is met within a lap, however many levels were won.
        passed = range(levels[side] + has_held, levels[side] + min(outcome.levels, len(RANKS) + 1))
        stops = (level for level in passed if _is_stop(level, plan, house))
        levels[side] = next(stops, levels[side] + outcome.levels)
        return Progress((levels[0], levels[1]), next_banker, self.rounds_played + 1)

    def hooked(self, side: Side, began_at: Level) -> "Progress":
        """Send the side back to the 2 of its lap, but not below where it began."""
        levels = list(self.levels)
        levels[side] = max(began_at, lap_of(levels[side]) * len(RANKS))
        return Progress((levels[0], levels[1]), self.banker, self.rounds_played)


def beginning(house: HouseRules) -> Progress:
    return Progress((house.starting_level, house.starting_level))


def still_to_play(plan: Plan, progress: Progress, house: HouseRules = STANDARD) -> int | None:
    """The rounds or the levels between a series and its end; None if it is open."""
    match plan:
        case PlannedRounds(rounds):
            return max(0, rounds - progress.rounds_played)
        case TargetLevel(target):
            return max(0, target + house.target_is_held - max(progress.levels))
        case Open():
            return None


def is_complete(plan: Plan, progress: Progress, house: HouseRules = STANDARD) -> bool:
    return still_to_play(plan, progress, house) == 0


def _is_stop(level: Level, plan: Plan | None, house: HouseRules) -> bool:
    """Whether a side leaves this level only by holding the bank on it."""
    if house.target_is_held and plan == TargetLevel(level):
        return True
    return house.point_levels_are_played and rank_of(level) in POINT_RANKS
