"""Standings from results, for each format. Pairs are given by id, in the order of their seeds."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Final, NamedTuple, TypeAlias

from games.rules.cards import Decks
from games.rules.scoring import outcome_of
from games.rules.seats import Seat, Side, side_of

WIN: Final = 2
DRAW: Final = 1

Score: TypeAlias = tuple[int | Fraction, ...]
"""What a pair is ranked by, the tie-breaks included. More is better."""


class Result(NamedTuple):
    stage: int
    pairs: tuple[int | None, int | None]
    winner: Side | None
    levels: tuple[int, int] = (0, 0)
    forfeits: Sequence[Side] = ()

    def points(self, side: Side) -> int:
        if self.winner is None:
            return 0 if self.forfeits else DRAW
        return WIN * (self.winner == side)


class Playing(NamedTuple):
    """What became of one board at one table."""

    board: int
    pairs: tuple[int, int]
    banker: Seat
    captured: int | None
    """The attackers' points; None if it was not played out."""
    forfeits: Sequence[Side] = ()

    def merit(self, decks: Decks, side: Side) -> tuple[int, int]:
        """The signed base rating, then the points."""
        outcome = outcome_of(decks, captured := self.captured or 0)
        sign = -1 if side == side_of(self.banker) else 1
        return sign * outcome.base_rating * (
            -1 if outcome.winner == "banker" else 1
        ), sign * captured


class Mark(NamedTuple):
    points: int
    top: int
    """The most that the board could have given."""


def swiss_scores(pairs: Sequence[int], results: Iterable[Result]) -> dict[int, Score]:
    """Match points, opponents' points, and the difference in levels of matches played out."""
    points: Counter[int | None] = Counter()
    levels: Counter[int | None] = Counter()
    opponents = defaultdict(list)
    for result in results:
        for side, pair in enumerate(result.pairs):
            if pair is not None:
                points[pair] += result.points(side)
                opponents[pair].append(result.pairs[1 - side])
                if not result.forfeits:
                    levels[pair] += result.levels[side] - result.levels[1 - side]
    return {
        pair: (points[pair], sum(points[each] for each in opponents[pair]), levels[pair])
        for pair in pairs
    }


def knockout_scores(pairs: Sequence[int], results: Iterable[Result]) -> dict[int, Score]:
    """How many stages each has come through."""
    wins = Counter(result.pairs[result.winner] for result in results if result.winner is not None)
    return {pair: (wins[pair],) for pair in pairs}


def board_marks(decks: Decks, playings: Iterable[Playing]) -> dict[tuple[int, int], Mark]:
    """By pair and board, against the other pairs that held the same cards.

    A pair that forfeits gets nothing on the boards of that match. Boards that its opponents did
    not get to play do not count for them.
    """
    boards = defaultdict(list)
    for playing in playings:
        boards[playing.board].append(playing)
    marks = {}
    for board, tables in boards.items():
        for side in (0, 1):
            played = [each for each in tables if each.captured is not None]
            merits = {each.pairs[side]: each.merit(decks, side) for each in played}
            for table in tables:
                pair = table.pairs[side]
                others = [merit for each, merit in merits.items() if each != pair]
                if side in table.forfeits:
                    marks[pair, board] = Mark(0, WIN * max(1, len(others)))
                elif mine := merits.get(pair):
                    points = sum(WIN * (mine > other) + DRAW * (mine == other) for other in others)
                    marks[pair, board] = Mark(points, WIN * len(others))
    return marks


def duplicate_scores(
    pairs: Sequence[int], marks: Mapping[tuple[int, int], Mark]
) -> dict[int, Score]:
    """The percentage of the points that each could have had; 50 with nobody to compare with."""
    points: Counter[int] = Counter()
    top: Counter[int] = Counter()
    for (pair, _board), mark in marks.items():
        points[pair] += mark.points
        top[pair] += mark.top
    return {
        pair: (Fraction(100 * points[pair], top[pair]) if top[pair] else Fraction(50),)
        for pair in pairs
    }


def ranks_of(scores: Mapping[int, Score]) -> dict[int, int]:
    """Best first. Equal scores share a rank."""
    ordered = sorted(scores.values(), reverse=True)
    ranks = {pair: ordered.index(score) + 1 for pair, score in scores.items()}
    return dict(sorted(ranks.items(), key=lambda item: item[1]))


def prize_shares(prizes: Sequence[int], scores: Mapping[int, Score]) -> dict[int, int]:
    """Pairs that tie share the prizes of the places that they cover, rounded down."""
    ranks = ranks_of(scores)
    ties = Counter(ranks.values())
    shares = {
        pair: sum(prizes[rank - 1 : rank - 1 + ties[rank]]) // ties[rank]
        for pair, rank in ranks.items()
    }
    return {pair: coins for pair, coins in shares.items() if coins}
