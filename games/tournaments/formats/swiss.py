"""Swiss (积分编排赛): pairs on like scores meet, no two meet twice, and none has two byes."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence, Set
from itertools import combinations
from typing import ClassVar, Final

import networkx

from games.tournaments.formats.base import (
    BoardScores,
    Field,
    Format,
    Meeting,
    Result,
    Score,
    ScorePart,
    match_points,
)

NEIGHBOURS: Final = 12
"""Pairs this near in the standings are tried first, which is many times quicker."""


class Swiss(Format):
    score_parts: ClassVar[tuple[ScorePart, ...]] = (
        ScorePart.MATCH_POINTS,
        ScorePart.OPPONENTS_POINTS,
        ScorePart.LEVEL_DIFFERENCE,
    )

    def most_stages(self, pairs: int) -> int:
        return most_stages(pairs)

    def draw(self, field: Field) -> Sequence[Meeting]:
        playing = [pair for pair in field.ranked if pair not in field.withdrawn]
        if not field.results:
            return first_stage(playing)
        if len(playing) < self.fewest_pairs:
            return []
        points = {pair: round(field.ranked[pair][0]) for pair in playing}
        played = {result.pairs for result in field.results}
        times_first = Counter(first for first, _second in played)
        # Seats alternate, so that in duplicate a pair is compared with both halves of the field.
        return [
            (second, first)
            if second and times_first[second] < times_first[first]
            else (first, second)
            for first, second in next_stage(points, played) or []
        ]

    def scores(
        self, pairs: Sequence[int], results: Sequence[Result], boards: BoardScores
    ) -> dict[int, Score]:
        """Score by match points, opponents' points and levels.

        Levels count only in matches that nobody forfeited.
        """
        points: Counter[int | None] = Counter()
        levels: Counter[int | None] = Counter()
        opponents = defaultdict(list)
        for result in results:
            for side, pair in enumerate(result.pairs):
                if pair is not None:
                    points[pair] += match_points(result, side)
                    opponents[pair].append(result.pairs[1 - side])
                    if not result.forfeits:
                        levels[pair] += result.levels[side] - result.levels[1 - side]
        return {
            pair: (points[pair], sum(points[each] for each in opponents[pair]), levels[pair])
            for pair in pairs
        }


def most_stages(pairs: int) -> int:
    """How many stages can always be paired, whatever their results.

    Half the field, and one more if four divides it: Schmand, Schröder and Vargas Koch, "A greedy
    algorithm for the social golfer and the Oberwolfach problem" (2022). The bye counts as a pair.
    """
    size = pairs + pairs % 2
    return size // 2 + (size % 4 == 0) if pairs > 1 else 0


def first_stage(seeded: Sequence[int]) -> list[Meeting]:
    """Pair the top half with the bottom half, and give the last seed any bye."""
    half = len(seeded) // 2
    meetings: list[Meeting] = list(zip(seeded[:half], seeded[half : 2 * half], strict=True))
    return [*meetings, *((pair, None) for pair in seeded[2 * half :])]


def next_stage(points: Mapping[int, int], played: Set[Meeting]) -> list[Meeting] | None:
    """Pair a field that is given best first. Return None if withdrawals have left no way."""
    if len(points) % 2 == 0:
        return _pair_off(points, played)
    return _choose_bye(points, played)


def _choose_bye(points: Mapping[int, int], played: Set[Meeting]) -> list[Meeting] | None:
    """Give the bye to the lowest pair that has had none and leaves the rest pairable."""
    for idle in reversed(list(points)):
        if (idle, None) not in played:
            rest = {pair: each for pair, each in points.items() if pair != idle}
            if (meetings := _pair_off(rest, played)) is not None:
                return [*meetings, (idle, None)]
    return None


def _pair_off(scores: Mapping[int, int], played: Set[Meeting]) -> list[Meeting] | None:
    met = {frozenset(meeting) for meeting in played}
    field, points = list(scores), list(scores.values())
    for reach in (NEIGHBOURS, len(field)):
        graph: networkx.Graph[int] = networkx.Graph()
        for high, low in combinations(range(len(field)), 2):
            if low - high <= reach and frozenset((field[high], field[low])) not in met:
                # A gap in points outweighs any number of gaps in places.
                cost = (points[high] - points[low]) ** 2 * len(field) ** 3 + (low - high) ** 2
                graph.add_edge(high, low, weight=cost)
        matched = sorted(map(sorted, networkx.min_weight_matching(graph)))
        if 2 * len(matched) == len(field):
            return [(field[high], field[low]) for high, low in matched]
    return None
