"""An individual tournament with rotating partners (个人轮换赛). Results never affect the draw."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from itertools import combinations, product
from typing import ClassVar, Final, TypeAlias, TypeVar

import networkx

from games.rules.seats import SEATS, Side, side_of
from games.tournaments.formats.base import (
    DRAW,
    BoardScores,
    Field,
    Format,
    Meeting,
    Result,
    Score,
    ScorePart,
    match_points,
)

MOST_STAGES: Final = 20
OUTWEIGHS: Final = 10**6
"""More than any sum of the costs that matter less."""

Node = TypeVar("Node", bound=Hashable)
Partners: TypeAlias = tuple[int, int]


class Rotation(Format):
    score_parts: ClassVar[tuple[ScorePart, ...]] = (
        ScorePart.MATCH_POINTS,
        ScorePart.LEVEL_DIFFERENCE,
    )
    fewest_pairs: ClassVar[int] = len(SEATS)
    most_pairs: ClassVar[int] = 64
    is_individual: ClassVar[bool] = True

    def most_stages(self, pairs: int) -> int:
        return MOST_STAGES

    def draw(self, field: Field) -> Sequence[Meeting]:
        playing = sorted(field.ranked.keys() - field.withdrawn)
        if len(playing) < (2 if field.seats_bots else len(SEATS)):
            return []
        past = _Past(field.results)
        partners, spare = _choose_partners(playing, past)
        tables = _match_up(combinations(partners, 2), past.times_opposed)
        meetings = [(one[0], other[0], one[1], other[1]) for one, other in tables]
        if spare and field.seats_bots:
            return [*meetings, _with_bots(spare, past)]
        return [*meetings, *((player, None) for player in spare)]

    def scores(
        self, pairs: Sequence[int], results: Sequence[Result], boards: BoardScores
    ) -> dict[int, Score]:
        """Score by match points and levels.

        A sit-out scores the player's own average, and so does a forfeit that only their partner
        caused, unless they were behind. A stage for which they were not there scores nothing.
        """
        played, excused = defaultdict(list), Counter[int | None]()
        for result in results:
            for seat, player in enumerate(result.pairs):
                side = side_of(seat)
                lead = _lead(result, side)
                is_blameless = side in result.forfeits and player not in result.absent
                if len(result.pairs) < len(SEATS) or (is_blameless and lead == 0):
                    excused[player] += 1
                else:
                    played[player].append((match_points(result, side), lead))
        return {player: _total(played[player], excused[player]) for player in pairs}


def _lead(result: Result, side: Side) -> int:
    """A forfeit loses a side's lead, and keeps what it was behind by."""
    lead = result.levels[side] - result.levels[1 - side]
    return 0 if (side if lead > 0 else 1 - side) in result.forfeits else lead


def _total(played: Sequence[tuple[int, int]], excused: int) -> Score:
    """Until a player has an average, it is that of a draw."""
    if not played:
        return DRAW * excused, 0
    share = Fraction(len(played) + excused, len(played))
    return tuple(share * sum(figures) for figures in zip(*played, strict=True))


class _Past:
    """Who has played with and against whom."""

    def __init__(self, results: Sequence[Result]) -> None:
        self.stages = max((each.stage for each in results), default=0)
        self.full_tables = Counter[int | None]()
        self._met = Counter[tuple[frozenset[int | None], bool]]()
        for seated in (each.pairs for each in results if len(each.pairs) == len(SEATS)):
            self.full_tables.update(() if None in seated else seated)
            for one, other in combinations(SEATS, 2):
                are_partners = side_of(one) == side_of(other)
                self._met[frozenset((seated[one], seated[other])), are_partners] += 1

    def times_partnered(self, one: int, other: int) -> int:
        return self._met[frozenset((one, other)), True]

    def times_opposed(self, one: Partners, other: Partners) -> int:
        """Each meeting counts for four times the one before, so that they spread."""
        return sum(4 ** self._met[frozenset(both), False] for both in product(one, other))


def _choose_partners(playing: list[int], past: _Past) -> tuple[list[Partners], list[int]]:
    """Return the partners for the full tables, and who is left over.

    First, those who have played most are left over. Next, no partners repeat. Last, it keeps to the
    round-robin schedule, since choosing freely can leave no new partners for a later stage.
    """
    places = {player: at for at, player in enumerate(playing)}
    # An odd circle has a seat with no opposite. An even field's last player fills it.
    circle = len(playing) - 1 + len(playing) % 2

    def cost(one: int, other: int) -> int:
        if other < 0:
            is_scheduled = (2 * places[one] - past.stages) % circle == 0
            return (past.stages - past.full_tables[one]) * OUTWEIGHS**2 + (not is_scheduled)
        across = places[one] if places[other] == circle else places[other]
        is_scheduled = (places[one] + across - past.stages) % circle == 0
        return past.times_partnered(one, other) ** 2 * OUTWEIGHS + (not is_scheduled)

    benches = range(-(len(playing) % len(SEATS)), 0)
    matched = _match_up([*combinations(playing, 2), *product(playing, benches)], cost)
    return [each for each in matched if each[1] > 0], [one for one, other in matched if other < 0]


def _with_bots(spare: list[int], past: _Past) -> Meeting:
    """Two people play against each other. Of three, the two who have been together least pair."""
    if len(spare) < len(SEATS) - 1:
        return (*spare, *[None] * (len(SEATS) - len(spare)))
    one, other = min(combinations(spare, 2), key=lambda both: past.times_partnered(*both))
    return one, next(each for each in spare if each not in (one, other)), other, None


def _match_up(
    choices: Iterable[tuple[Node, Node]], cost: Callable[[Node, Node], int]
) -> list[tuple[Node, Node]]:
    """Return the choices that take everyone once, at the least cost."""
    listed = list(choices)
    graph: networkx.Graph[Node] = networkx.Graph()
    graph.add_weighted_edges_from((one, other, cost(one, other)) for one, other in listed)
    matched = set(map(frozenset, networkx.min_weight_matching(graph)))
    return [each for each in listed if frozenset(each) in matched]
