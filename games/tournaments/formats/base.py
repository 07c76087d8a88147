"""What a tournament's format decides. Each format is a module that fills this in.

Pairs are given by id, and in an individual format a pair is one player.
Where they are listed, it is in the order of their seeds.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence, Set
from enum import Enum, auto
from fractions import Fraction
from typing import ClassVar, Final, NamedTuple, TypeAlias

from games.rules.cards import Rank
from games.rules.seats import Seat, Side
from games.series.terms import Terms

WIN: Final = 2
DRAW: Final = 1

Meeting: TypeAlias = tuple[int | None, ...]
"""The two pairs of a match. None is a bye, or the place of a match that both pairs forfeited.

In an individual format it is the four players by seat, and None is a bot. A bye has the usual two.
"""
Score: TypeAlias = tuple[int | Fraction, ...]
"""What a pair is ranked by, the tie-breaks included. More is better."""


class ScorePart(Enum):
    """What one figure of a score counts."""

    MATCH_POINTS = auto()
    OPPONENTS_POINTS = auto()
    LEVEL_DIFFERENCE = auto()
    STAGES_PASSED = auto()
    PERCENTAGE = auto()


class Result(NamedTuple):
    """How one match ended."""

    stage: int
    pairs: Meeting
    winner: Side | None
    levels: tuple[int, int] = (0, 0)
    forfeits: Sequence[Side] = ()
    absent: Sequence[int] = ()
    """In an individual format, the players who caused the forfeits."""


def match_points(result: Result, side: Side) -> int:
    if result.winner is None:
        return 0 if result.forfeits else DRAW
    return WIN if result.winner == side else 0


class BoardScore(NamedTuple):
    """What one pair scored on one duplicate board."""

    points: int
    top: int
    """The most that the board could have given."""


BoardScores: TypeAlias = Mapping[tuple[int, int], BoardScore]
"""By pair and board."""


class BoardPlan(NamedTuple):
    level: Rank
    banker: Seat


class Field(NamedTuple):
    """A tournament as it stands when its next stage is drawn."""

    ranked: Mapping[int, Score]
    """Every pair with its score, best first. Before the first stage, that is by seed."""
    withdrawn: Set[int]
    """Those who are not to be drawn."""
    results: Sequence[Result]
    seats_bots: bool = False


class Format(ABC):
    score_parts: ClassVar[tuple[ScorePart, ...]]
    fewest_pairs: ClassVar[int] = 2
    most_pairs: ClassVar[int] = 128
    is_individual: ClassVar[bool] = False
    """Players enter alone, change partners at each stage, and may come and go between stages."""
    has_bracket: ClassVar[bool] = False
    """Winners go on by a bracket, so each match needs one, and the field sets the stages."""
    has_boards: ClassVar[bool] = False
    """Each round is a board that every table is dealt, and results are kept by board."""

    @abstractmethod
    def most_stages(self, pairs: int) -> int:
        """Return how many stages a field of this size can always play."""

    @abstractmethod
    def draw(self, field: Field) -> Sequence[Meeting]:
        """Return the next stage's matches, or none if those who are left cannot be paired."""

    @abstractmethod
    def scores(
        self, pairs: Sequence[int], results: Sequence[Result], boards: BoardScores
    ) -> dict[int, Score]:
        """Return each pair's score, with one figure for each of `score_parts`."""

    def winner(self, levels: tuple[int, int], bank: Side) -> Side | None:
        """Return who wins a match that was played out, given the side that holds the bank."""
        return None if levels[0] == levels[1] else levels.index(max(levels))

    def stages(self, pairs: int, asked: int) -> int:
        """Return how many stages will be played, given what the organiser asked for."""
        return asked

    def boards(self, terms: Terms, stage: int) -> list[BoardPlan]:
        """Return the boards to deal for a stage."""
        return []
