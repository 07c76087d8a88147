"""The rotation's promises, at every size, and its scoring."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from random import Random

import networkx
import pytest

from games.tournaments.formats.base import Field, Result
from games.tournaments.formats.rotation import MOST_STAGES, Rotation


def draw(players, results, away=(), bots=False):
    meetings = Rotation().draw(Field(dict.fromkeys(players, ()), set(away), results, bots))
    drawn = sorted(player for meeting in meetings for player in meeting if player)
    assert drawn == sorted(set(players) - set(away))
    stage = results[-1].stage + 1 if results else 1
    return [Result(stage, meeting, None) for meeting in meetings]


def full_tables(results):
    return [each.pairs for each in results if len(each.pairs) == 4 and all(each.pairs)]


def partners_in(results):
    sides = (each.pairs[side::2] for each in results if len(each.pairs) == 4 for side in (0, 1))
    return Counter(frozenset(both) for both in sides if all(both))


def opponents_in(results):
    return Counter(
        frozenset((one, other))
        for table in full_tables(results)
        for one in table[::2]
        for other in table[1::2]
    )


@pytest.mark.parametrize(
    "size", [*range(4, 21), *(pytest.param(each, marks=pytest.mark.slow) for each in range(21, 65))]
)
def test_new_partners_spread_opponents_and_even_sit_outs_after_every_stage(size):
    players, results = range(1, size + 1), []
    for stage in range(1, min(MOST_STAGES, size - 1 + size % 2) + 1):
        results += draw(players, results)
        played = Counter(player for table in full_tables(results) for player in table)
        assert len(full_tables(results)) == stage * (size // 4)
        assert max(played.values()) - min(played[each] for each in players) <= 1
        assert max(partners_in(results).values()) == 1
        fair_share = -(-2 * max(played.values()) // (size - 1))
        assert max(opponents_in(results).values()) <= fair_share + 2


@pytest.mark.parametrize("seed", range(12))
def test_with_people_coming_and_going_partners_repeat_only_if_they_must(seed):
    random, results = Random(seed), []
    players, bots = range(1, random.randint(7, 14)), seed % 2 == 1
    for _stage in range(MOST_STAGES):
        away = random.sample(players, random.randint(0, 2))
        before, played = partners_in(results), Counter(sum(full_tables(results), ()))
        drawn = draw(players, results, away, bots)
        seated = set(sum(full_tables(drawn), ()))
        spare = set(players) - set(away) - seated
        assert all(played[out] >= played[each] for out in spare for each in seated)
        assert all(len(each.pairs) == 4 for each in drawn) or not bots
        fresh = networkx.Graph(
            each for each in combinations(seated, 2) if not before[frozenset(each)]
        )
        if 2 * len(networkx.max_weight_matching(fresh, maxcardinality=True)) == len(seated):
            assert not before & partners_in(each for each in drawn if all(each.pairs))
        results += drawn


@pytest.mark.parametrize(
    ("size", "last"), [(5, [1, 0, 0, 0]), (6, [1, 1, 0, 0]), (7, [1, 1, 1, 0]), (8, [1, 1, 1, 1])]
)
def test_bots_fill_only_the_last_table(size, last):
    first, second = draw(range(1, size + 1), [], bots=True)
    assert all(first.pairs)
    assert [int(bool(each)) for each in second.pairs] == last


def test_too_few_cannot_be_drawn():
    assert Rotation().draw(Field(dict.fromkeys(range(1, 5), ()), {1}, [])) == []


def test_a_sit_out_and_a_partners_forfeit_score_the_players_own_average():
    results = [
        Result(1, (1, 2, 3, 4), 0, (3, 1)),
        Result(1, (5, None), 0),
        Result(2, (1, 3, 5, 2), None, (1, 1)),
        Result(2, (4, None), 0),
        Result(3, (1, 4, 2, 5), 1, (2, 0), forfeits=[0], absent=[2]),
        Result(3, (3, None), 0),
        Result(3, (6, None), 0),
    ]
    assert Rotation().scores(range(1, 7), results, {}) == {
        1: (Fraction(9, 2), 3),
        2: (1, -2),
        3: (Fraction(9, 2), 3),
        4: (3, -3),
        5: (Fraction(9, 2), 0),
        6: (1, 0),
    }


def test_leaving_a_match_that_is_being_lost_gains_nobody_anything():
    lost, left = (Result(1, (1, 2, 3, 4), 1, (0, 4), *why) for why in ((), ([0], [1])))
    assert Rotation().scores(range(1, 5), [left], {}) == Rotation().scores(range(1, 5), [lost], {})
