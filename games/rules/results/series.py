"""How a series moves on: the levels, the bank, and the three plans."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Final, TypeAlias

from msgspec import Meta, Struct

from games.rules.cards import RANKS, Rank
from games.rules.events import Scored
from games.rules.house import STANDARD, HouseRules
from games.rules.results.scoring import Outcome
from games.rules.seats import Seat, Team
from games.rules.variants import STANDARD_GAME, Variant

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

    levels: tuple[Level, ...] = (0, 0)
    """By team."""
    banker: Seat | None = None
    """None before the first round, in which the bank is won by declaring."""
    rounds_played: int = 0

    @property
    def level(self) -> Rank:
        """The level of the next round."""
        return rank_of(self.levels[self.bank_team])

    @property
    def bank_team(self) -> Team:
        """The team that holds the bank. Before the first round all are level, and it is 0."""
        return 0 if self.banker is None else self.team_of(self.banker)

    @property
    def leader(self) -> Team | None:
        """The team that is above all others, if one is."""
        highest = max(self.levels)
        return self.levels.index(highest) if self.levels.count(highest) == 1 else None

    def team_of(self, seat: Seat) -> Team:
        return seat % len(self.levels)

    def level_at(self, seat: Seat) -> Level:
        return self.levels[self.team_of(seat)]

    def after(
        self, score: Scored, plan: Plan | None = None, house: HouseRules = STANDARD
    ) -> "Progress":
        levels = list(self.levels)
        for team in set(map(self.team_of, score.winners)):
            levels[team] = _risen(levels[team], score.outcome, plan, house)
        return Progress(tuple(levels), score.next_banker, self.rounds_played + 1)

    def hooked(self, side: Iterable[Seat], first_levels: Sequence[Level]) -> "Progress":
        """Send those of the side who are at J back to the 2 of their lap, or where they began."""
        levels = list(self.levels)
        for team in set(map(self.team_of, side)):
            if rank_of(levels[team]) == "J":
                levels[team] = max(first_levels[team], lap_of(levels[team]) * len(RANKS))
        return Progress(tuple(levels), self.banker, self.rounds_played)


def beginning(house: HouseRules, variant: Variant = STANDARD_GAME) -> Progress:
    return Progress((house.starting_level,) * variant.teams)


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


def series_winners(plan: Plan, progress: Progress, house: HouseRules = STANDARD) -> list[Team]:
    """Return all who have reached a target, or else all on the highest level. In a draw, none."""
    enough = max(progress.levels)
    if isinstance(plan, TargetLevel):
        enough = min(enough, plan.target + house.target_is_held)
    winners = [team for team, level in enumerate(progress.levels) if level >= enough]
    return winners if len(winners) < len(progress.levels) else []


def _risen(level: Level, outcome: Outcome, plan: Plan | None, house: HouseRules) -> Level:
    has_held = outcome.winner == "banker"
    # Any stop is met within a lap, however many levels were won.
    passed = range(level + has_held, level + min(outcome.levels, len(RANKS) + 1))
    return next((each for each in passed if _is_stop(each, plan, house)), level + outcome.levels)


def _is_stop(level: Level, plan: Plan | None, house: HouseRules) -> bool:
    """Whether a side leaves this level only by holding the bank on it."""
    if house.target_is_held and plan == TargetLevel(level):
        return True
    return house.point_levels_are_played and rank_of(level) in POINT_RANKS
