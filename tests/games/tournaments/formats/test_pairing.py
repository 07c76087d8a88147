import random
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from games.tournaments.formats import knockout, swiss
from games.tournaments.formats.base import Result
from games.tournaments.formats.ranking import ranks_of

seeded = settings(max_examples=30, derandomize=True, deadline=None, database=None)


def play_swiss(pairs, stages, chance, leaving=0):
    """Yields each stage's field and meetings."""
    field, results = list(range(1, pairs + 1)), []
    for stage in range(1, stages + 1):
        scores = swiss.Swiss().scores(field, results, {})
        played = {each.pairs for each in results}
        points = {pair: scores[pair][0] for pair in ranks_of(scores)}
        meetings = swiss.next_stage(points, played) if played else swiss.first_stage(field)
        yield field, meetings, played
        for each in meetings:
            results.append(Result(stage, each, chance.choice([0, 1, None]) if each[1] else 0))
        field = [pair for pair in field if chance.random() >= leaving]
        if len(field) < 2:
            return


def check(field, meetings, played):
    named = [pair for meeting in meetings for pair in meeting]
    assert Counter(named) == Counter([*field, *[None] * (len(field) % 2)])
    assert not set(map(frozenset, meetings)) & set(map(frozenset, played))


def can_be_paired(field, met):
    return not field or any(
        frozenset((field[0], other)) not in met
        and can_be_paired([each for each in field[1:] if each != other], met)
        for other in field[1:]
    )


@pytest.mark.slow
@seeded
@given(st.integers(2, 128), st.integers(0, 999))
@example(2, 0)
@example(127, 0)
@example(128, 0)
def test_every_pair_plays_once_a_stage_with_no_rematch_and_no_second_bye(pairs, seed):
    for stage in play_swiss(pairs, min(8, swiss.most_stages(pairs)), random.Random(seed)):
        check(*stage)


@pytest.mark.parametrize("pairs", range(2, 17))
def test_the_most_stages_that_are_allowed_can_always_be_paired(pairs):
    for seed in range(10):
        for stage in play_swiss(pairs, swiss.most_stages(pairs), random.Random(seed)):
            check(*stage)


@pytest.mark.slow
@seeded
@given(st.integers(2, 128), st.integers(0, 999), st.sampled_from([0.05, 0.3]))
def test_after_withdrawals_a_stage_is_refused_only_if_nothing_would_do(pairs, seed, leaving):
    stages = min(8, swiss.most_stages(pairs))
    for field, meetings, played in play_swiss(pairs, stages, random.Random(seed), leaving):
        if meetings is None:
            padded = [*field, *[None] * (len(field) % 2)]
            assert not can_be_paired(padded, set(map(frozenset, played)))
            break
        check(field, meetings, played)


def test_one_stage_more_could_be_impossible():
    met = {(odd, even) for odd in (1, 3, 5) for even in (2, 4, 6)}
    assert swiss.most_stages(6) == 3
    assert swiss.next_stage(dict.fromkeys(range(1, 7), 0), met) is None


def test_like_scores_meet_and_the_lowest_without_a_bye_has_it():
    points = {1: 4, 2: 4, 3: 2, 4: 2, 5: 2, 6: 0, 7: 0}
    assert swiss.next_stage(points, {(3, 4), (7, None)}) == [(1, 2), (3, 5), (4, 7), (6, None)]


def test_the_sole_leader_does_not_get_the_bye():
    played = {(3, 1), (2, 4), (5, None), (3, 2), (1, 5), (4, None)}
    assert swiss.next_stage({3: 4, 1: 2, 2: 2, 4: 2, 5: 2}, played)[-1] == (2, None)


@pytest.mark.parametrize("pairs", [3, 5, 7, 9, 11])
def test_no_lower_pair_could_have_had_the_bye(pairs):
    for seed in range(40):
        chance = random.Random(seed)
        points = dict(enumerate(sorted(chance.choices(range(9), k=pairs), reverse=True), start=1))
        played = {each for each in combinations([*points, None], 2) if chance.random() < 0.45}
        met = set(map(frozenset, played))
        could = [
            pair
            for pair in points
            if (pair, None) not in played and can_be_paired(sorted(points.keys() - {pair}), met)
        ]
        meetings = swiss.next_stage(points, played) or []
        assert [pair for pair, other in meetings if other is None] == could[-1:]


@pytest.mark.parametrize("pairs", range(2, 129))
def test_a_bracket_gives_the_top_seeds_the_byes_and_keeps_them_apart(pairs):
    slots = knockout.first_stage(range(1, pairs + 1))
    assert sorted(filter(None, (pair for each in slots for pair in each))) == [*range(1, pairs + 1)]
    byes = sorted(first for first, second in slots if second is None)
    assert byes == [*range(1, 2 * len(slots) - pairs + 1)]
    for _ in range(knockout.stages_for(pairs) - 1):
        winners = [min(filter(None, each)) for each in slots]
        assert sorted(winners) == [*range(1, len(slots) + 1)]
        slots = knockout.next_stage(winners)
    assert slots == [(1, 2)]


def test_pairs_far_apart_meet_when_all_their_neighbours_have_been_met():
    field = range(1, 31)
    met = {each for each in combinations(field, 2) if each[0] == 1 and each[1] < 30}
    assert (1, 30) in swiss.next_stage(dict.fromkeys(field, 0), met)
