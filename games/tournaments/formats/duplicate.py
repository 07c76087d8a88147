"""Duplicate (复式赛): every table has the same deals, and pairs with like cards are compared."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from games.rules.cards import RANKS, Decks
from games.rules.results.scoring import outcome_of
from games.rules.results.series import PlannedRounds
from games.rules.seats import SEATS, Seat, Side, side_of
from games.series.terms import Terms
from games.tournaments.formats.base import (
    DRAW,
    WIN,
    BoardPlan,
    BoardScore,
    BoardScores,
    Result,
    Score,
    ScorePart,
)
from games.tournaments.formats.swiss import Swiss


class Duplicate(Swiss):
    """It is paired as a Swiss is, and scored by boards instead of matches."""

    score_parts = (ScorePart.PERCENTAGE,)
    fewest_pairs = 4
    has_boards = True

    def scores(
        self, pairs: Sequence[int], results: Sequence[Result], boards: BoardScores
    ) -> dict[int, Score]:
        """Score each pair as a percentage of what it could have had.

        A pair that has had nobody to compare with stands at 50%.
        """
        points: Counter[int] = Counter()
        top: Counter[int] = Counter()
        for (pair, _board), score in boards.items():
            points[pair] += score.points
            top[pair] += score.top
        return {
            pair: (Fraction(100 * points[pair], top[pair]) if top[pair] else Fraction(50),)
            for pair in pairs
        }

    def winner(self, levels: tuple[int, int], bank: Side) -> None:
        return None

    def boards(self, terms: Terms, stage: int) -> list[BoardPlan]:
        """Plan one board for each round.

        From board to board the level goes up by one, and the bank moves on a seat.
        """
        if not isinstance(terms.plan, PlannedRounds):
            raise TypeError("a duplicate match is a series by rounds")
        start, count = terms.house.starting_level, terms.plan.rounds
        return [
            BoardPlan(RANKS[(start + earlier) % len(RANKS)], earlier % len(SEATS))
            for earlier in range(count * (stage - 1), count * stage)
        ]


class BoardResult(NamedTuple):
    """What became of one board at one table."""

    board: int
    pairs: tuple[int, int]
    banker: Seat
    captured: int | None
    """The attackers' points; None if it was not played out."""
    forfeits: Sequence[Side] = ()


def _merit(decks: Decks, captured: int, is_attacker: bool) -> tuple[int, int]:
    """Return what a side is compared by: its signed base rating, and then the points."""
    outcome = outcome_of(decks, captured)
    rating = outcome.base_rating if outcome.winner == "attackers" else -outcome.base_rating
    return (rating, captured) if is_attacker else (-rating, -captured)


def score_boards(decks: Decks, results: Iterable[BoardResult]) -> dict[tuple[int, int], BoardScore]:
    """Score each pair on each board, against the other pairs that held the same cards.

    A pair that forfeits gets nothing on the boards of that match. Boards that its opponents did
    not get to play do not count for them.
    """
    boards = defaultdict(list)
    for result in results:
        boards[result.board].append(result)
    board_scores = {}
    for board, tables in boards.items():
        for side in (0, 1):
            merits = {
                each.pairs[side]: _merit(decks, each.captured, side != side_of(each.banker))
                for each in tables
                if each.captured is not None
            }
            for table in tables:
                pair = table.pairs[side]
                others = [merit for each, merit in merits.items() if each != pair]
                if side in table.forfeits:
                    board_scores[pair, board] = BoardScore(0, WIN * max(1, len(others)))
                elif mine := merits.get(pair):
                    points = WIN * sum(mine > other for other in others) + DRAW * others.count(mine)
                    board_scores[pair, board] = BoardScore(points, WIN * len(others))
    return board_scores
