"""Each house rule, with it and without it."""

import pytest
from msgspec.structs import replace

from games.rules import moves
from games.rules.cards import parse_cards as cards
from games.rules.declaring import declare
from games.rules.escapes import penalty_between_rounds
from games.rules.house import STANDARD, HouseRules
from games.rules.refusals import Refused
from games.rules.scoring import Outcome
from games.rules.series import (
    Open,
    Progress,
    TargetLevel,
    beginning,
    is_complete,
    level_of,
    rank_of,
)
from games.rules.state import apply, begin
from games.rules.tricks.following import check_follow, owed_to
from games.rules.views import view_of
from tests.games.rules.notation import ORDER, hearts, position
from tests.games.tables.sitting import stacked_deal


def is_allowed(judge, *arguments):
    try:
        judge(*arguments)
    except Refused:
        return False
    return True


@pytest.fixture(params=[True, False], ids=["with", "without"])
def on(request):
    return request.param


def test_jokers_need_a_pair(on):
    house = HouseRules(jokers_need_pair=on)
    assert is_allowed(declare, 3, "2", None, 0, cards("BJ"), house) is not on
    assert is_allowed(declare, 3, "2", None, 0, cards("BJ BJ"), house)


def test_jokers_overturn_protected_level_cards(on):
    house = HouseRules(jokers_beat_protection=on)
    standing = declare(2, "2", None, 0, cards("H2 H2"), house)
    assert is_allowed(declare, 2, "2", standing, 1, cards("LJ LJ"), house) is on
    assert not is_allowed(declare, 2, "2", standing, 1, cards("S2 S2"), house)
    assert declare(2, "2", None, 0, cards("LJ LJ"), house).locked


@pytest.mark.parametrize("banker", [None, 0])
def test_overturning_takes_the_bank_in_the_first_round(on, banker):
    deal = stacked_deal(2, ["H2", "S2 S2"], banker=banker)
    state = begin(replace(deal, house=HouseRules(overturn_takes_bank=on)))
    for seat, shown in ((0, "H2"), (1, "S2 S2")):
        state = apply(state, *moves.decide_declare(state, seat, cards(shown), 100))
    assert state.banker == int(on and banker is None)


@pytest.mark.parametrize(
    ("lead", "hand", "play"),
    [
        ("KK", "77743", "43"),
        ("KKK", "7777543", "543"),
        ("KKQQ", "7777543", "7543"),
        ("KKKQQ", "77766643", "66643"),
    ],
)
def test_triples_and_quads_need_not_be_broken(on, lead, hand, play):
    house = HouseRules(wide_sets_stay_whole=on)
    assert is_allowed(check_follow, ORDER, hearts(lead), hearts(hand), hearts(play), house) is on


@pytest.mark.parametrize(
    ("lead", "hand", "play", "is_legal"),
    [
        ("KK", "7774433", "77", True),
        ("KK", "7774433", "43", False),
        ("KKK", "77754", "754", False),
        ("KKKK", "777543", "7543", False),
        ("KKKQQQ", "9996665553", "999555", False),
    ],
)
def test_whole_sets_are_still_owed(lead, hand, play, is_legal):
    house = HouseRules(wide_sets_stay_whole=True)
    assert (
        is_allowed(check_follow, ORDER, hearts(lead), hearts(hand), hearts(play), house) is is_legal
    )


def test_guidance_dims_single_cards_when_a_pair_is_still_owed():
    owed = owed_to(ORDER, hearts("33"), hearts("AK99777"), HouseRules(wide_sets_stay_whole=True))
    assert owed.usable == hearts("97")


def test_guidance_forces_no_set_that_may_stay_whole(on):
    owed = owed_to(ORDER, hearts("KK"), hearts("77743"), HouseRules(wide_sets_stay_whole=on))
    assert (owed.widths, owed.forced) == (((), ()) if on else ((2,), hearts("77")))


@pytest.mark.parametrize(("thrower", "before", "after"), [(0, 70, 80), (1, 80, 70), (1, 0, 0)])
def test_a_failed_throw_costs_ten_points(on, thrower, before, after):
    hands = ["H4 H3", "HA H9", "C3 C4", "C3 C4"]
    state = position(*hands[-thrower:], *hands[:-thrower], turn=thrower, captured=before)
    state = replace(state, deal=replace(state.deal, house=HouseRules(failed_throw_costs=on)))
    for play in ("H4 H3", "H9", "C3", "C3", "HA", "C4", "C4", "H4"):
        for event in moves.decide_play(state, state.turn, cards(play)):
            state = apply(state, event)
    assert state.score.captured == view_of(state, 0).captured == (after if on else before)
    assert (state.score.outcome.winner == "attackers") is (state.score.captured >= 80)


@pytest.mark.parametrize(
    ("level", "winner", "levels", "with_it", "without"),
    [
        ("3", "banker", 3, "5", "6"),
        ("5", "banker", 3, "8", "8"),
        ("5", "attackers", 1, "5", "6"),
        ("6", "attackers", 40, "T", "7"),
        ("Q", "banker", 2, "K", "A"),
        ("A", "attackers", 9, "5", "T"),
    ],
)
def test_five_ten_and_king_cannot_be_skipped(on, level, winner, levels, with_it, without):
    house = HouseRules(point_levels_are_played=on)
    after = Progress((level_of(level),) * 2, 0, 1).after(0, Outcome(winner, levels), Open(), house)
    assert rank_of(max(after.levels)) == (with_it if on else without)


def test_the_target_must_be_held(on):
    house, plan = HouseRules(target_is_held=on), TargetLevel(level_of("4"))
    reached = Progress().after(0, Outcome("banker", 3), plan, house)
    assert is_complete(plan, reached, house) is not on
    assert penalty_between_rounds(plan, reached, house) == 2 * on
    retaken = reached.after(1, Outcome("attackers", 2), plan, house)
    assert is_complete(plan, retaken, house) is not on
    assert is_complete(plan, retaken.after(2, Outcome("banker", 1), plan, house), house)


def test_the_starting_level(on):
    assert beginning(HouseRules(starting_level=5) if on else STANDARD).level == ("7" if on else "2")
