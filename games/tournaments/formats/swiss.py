"""Pairing by score (积分编排): no two pairs meet twice, and none has two byes."""

from collections.abc import Mapping, Sequence, Set
from itertools import combinations
from typing import Final, TypeAlias

import networkx

Meeting: TypeAlias = tuple[int, int | None]
"""Two pairs' ids, the higher placed first; or one pair's, with None for its bye."""

NEIGHBOURS: Final = 12
"""Pairs this near in the standings are tried first, which is many times quicker."""


def most_stages(pairs: int) -> int:
    """How many stages can always be paired, whatever their results.

    Half the field, and one more if four divides it: Schmand, Schröder and Vargas Koch, "A greedy
    algorithm for the social golfer and the Oberwolfach problem" (2022). The bye counts as a pair.
    """
    size = pairs + pairs % 2
    return size // 2 + (size % 4 == 0) if pairs > 1 else 0


def first_stage(seeded: Sequence[int]) -> list[Meeting]:
    """The top half meets the bottom half, and the last seed has any bye."""
    half = len(seeded) // 2
    meetings: list[Meeting] = list(zip(seeded[:half], seeded[half : 2 * half], strict=True))
    return [*meetings, *((pair, None) for pair in seeded[2 * half :])]


def next_stage(scores: Mapping[int, int], played: Set[Meeting]) -> list[Meeting] | None:
    """`scores` are in the order of the standings. None if withdrawals have left no way.

    The bye goes to the lowest pair that has had none and leaves the rest pairable.
    """
    met = {frozenset(meeting) for meeting in played}
    if len(scores) % 2 == 0:
        return _pair_off(scores, met)
    for idle in reversed(list(scores)):
        if (idle, None) not in played:
            rest = {pair: points for pair, points in scores.items() if pair != idle}
            if (meetings := _pair_off(rest, met)) is not None:
                return [*meetings, (idle, None)]
    return None


def _pair_off(scores: Mapping[int, int], met: Set[frozenset[int | None]]) -> list[Meeting] | None:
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
