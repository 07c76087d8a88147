"""The fast searches agree with brute force on hands that are dense in sets."""

from collections import Counter
from functools import reduce
from operator import and_
from random import Random

import pytest

from games.rules.cards import DECK, parse_cards
from games.rules.order import TRUMPS
from games.rules.refusals import Refused
from games.rules.tricks.answers import Answers
from games.rules.tricks.following import MAX_GUIDED_COLUMNS, check_follow, owed_to
from games.rules.tricks.legal_plays import legal_plays
from games.rules.tricks.units import shape_of
from games.rules.tricks.winning import winning_play
from tests.games.rules.notation import ORDER, hearts
from tests.games.rules.tricks import oracle

FACES = parse_cards("SQ SK SA H2 C2 S2 LJ")
LEADS = [
    "33", "333", "3333", "334", "3344", "33344", "3355", "334455", "333444", "33334444", "333355",
    "33446677", "3334446677", "333344446677", "334466", "3333555", "333344445555", "33445566",
    "334467", "333444666777", "3344557788",
]  # fmt: skip
RUNS = [60, pytest.param(1500, marks=pytest.mark.full)]


def trump_lead(random):
    """A shape taken from `LEADS`, on trumps that the hands below do not hold."""
    return tuple("S" + rank for rank in random.choice(LEADS))


def dense_hand(random, size):
    pool = [face for face in random.sample(FACES, random.randint(4, 7)) for _ in range(4)]
    return tuple(random.sample(pool, size))


def is_legal(lead, hand, play):
    try:
        check_follow(ORDER, lead, hand, play)
    except Refused:
        return False
    return True


@pytest.mark.slow
@pytest.mark.parametrize("count", RUNS)
def test_the_best_answer_is_the_best_of_all_layings(count):
    random = Random(1)
    for _ in range(count):
        shape = shape_of(ORDER, trump_lead(random))
        hand = dense_hand(random, random.randint(6, 16))
        (quads, triples, pairs), runs = Answers(ORDER, shape, hand).best()
        found = ([4] * quads + [3] * triples + [2] * pairs, list(runs))
        assert found == oracle.quality(ORDER, shape, hand), (shape, hand)


@pytest.mark.parametrize("count", RUNS)
def test_forced_and_usable_cards_are_those_of_all_legal_plays(count):
    random = Random(2)
    for _ in range(count):
        lead = trump_lead(random)
        hand = (
            dense_hand(random, len(lead) + random.randint(-2, 3))
            + hearts("334")[: random.randint(2, 3)]
        )
        legal = [play for play in oracle.plays_from(hand, len(lead)) if is_legal(lead, hand, play)]
        owed = owed_to(ORDER, lead, hand)
        usable, forced = (
            {card for play in legal for card in play},
            reduce(and_, map(Counter, legal)),
        )
        assert set(owed.usable) >= usable, (lead, hand)
        assert Counter(owed.forced) <= forced, (lead, hand)
        if len(set(lead)) <= MAX_GUIDED_COLUMNS:
            assert (set(owed.usable), Counter(owed.forced)) == (usable, forced), (lead, hand)
        assert all(tuple(sorted(play)) in legal for play in legal_plays(ORDER, hand, lead))


@pytest.mark.parametrize("count", RUNS)
def test_the_winning_ruff_has_the_highest_main_unit_of_any_split(count):
    random = Random(3)
    for _ in range(count * 5):
        lead = hearts(random.choice(LEADS))
        ruffs = [dense_hand(random, len(lead)) for _ in range(3)]
        steps = [oracle.main_unit_step(ORDER, shape_of(ORDER, lead), ruff) for ruff in ruffs]
        best = max((step for step in steps if step is not None), default=None)
        expected = 0 if best is None else steps.index(best) + 1
        assert winning_play(ORDER, [lead, *ruffs]) == expected, (lead, ruffs)


@pytest.mark.parametrize("count", RUNS)
def test_on_hands_too_long_for_brute_force_the_shortcuts_change_no_answer(count):
    random, faces = Random(4), ORDER.in_suit(DECK, TRUMPS)
    for _ in range(count):
        units = random.choices([0, 2, 3, 4, 4], k=5)
        widths = [width for width in units for _ in range(random.randint(1, 3))]
        lead = tuple(
            face for face, width in zip(faces[5:], widths, strict=False) for _ in range(width)
        )
        hand = tuple(face for face in faces for _ in range(random.choice([0, 0, 2, 2, 2, 3, 4])))
        shape = shape_of(ORDER, (*lead, "BJ"))
        assert Answers(ORDER, shape, hand).best().runs == oracle.longest_runs(ORDER, shape, hand)
