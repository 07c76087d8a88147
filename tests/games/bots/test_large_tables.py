"""What `club` means to do at five to eight seats. Its strength is in `benchmarks/`."""

import pytest
from msgspec.structs import replace

from games.bots import club
from games.bots.hints import hints_for, reason_for_hint
from games.bots.reasons import Claim
from games.rules.cards import parse_cards as cards
from games.rules.variants import OFFERED
from games.rules.views import view_of
from shengji.arena.command import compare
from shengji.arena.contest import Contest
from tests.games.rules.test_variants import calling, played

SPARE = "C6 C7 C8 D6 D7"


def choice(state):
    return " ".join(club.choose(view_of(state, state.turn)))


@pytest.mark.slow
@pytest.mark.parametrize("variant", OFFERED[1:], ids=str)
def test_neither_level_makes_an_illegal_move(variant):
    report = compare(Contest("club", "novice", variant.usual_decks, 1, variant=variant), 2)
    assert (report["illegal"], report["b"]["illegal"]) == (0, 0)


@pytest.mark.parametrize(
    ("hand", "kitty", "call"),
    [("H3 S5 S6", "C3 C4", "HA/1"), ("H3 HA CA CA DA DA", "C3 C4", "HA/2")],
)
def test_it_calls_the_first_ace_after_its_own_in_a_suit_that_it_can_lead(hand, kitty, call):
    assert choice(calling(hand, *[SPARE] * 4, kitty=kitty)) == call


def test_it_calls_no_copy_that_it_has_buried():
    state = calling("H3 HA CA CA CA DA DA DA", *[SPARE] * 4, kitty="HA HA")
    assert choice(state) == "HK/1"


def last_to_play(calls):
    hands = ["H3 D3 C3", "HA DA C4", "H4 D4 C5", "H6 D5 C9", "HK H7 D8"]
    return played(calling(*hands), calls, "H3", "HA", "H4", "H6")


def test_it_gives_points_to_a_known_friend_and_keeps_them_from_the_unknown():
    unknown = last_to_play("DK/1")
    assert choice(unknown) == "H7"
    joined = last_to_play("HA/1")
    assert choice(joined) == "H7"
    assert choice(replace(joined, banker=4)) == "HK"


def test_the_banker_does_not_play_its_own_called_card():
    state = played(calling("HA H3 C3", *[SPARE] * 4), "HA/1")
    assert choice(state) != "HA"


def test_it_joins_a_winning_banker_and_not_a_losing_one():
    state = played(calling("H3 C3 C4", "HA H4 C5", *["H6 H7 C6"] * 3), "HA/1", "H3")
    assert choice(replace(state, points=(150, 0, 0, 0, 0))) == "HA"
    assert choice(replace(state, points=(0, 0, 150, 0, 0))) == "H4"


def test_a_hint_calls_nobody_an_opponent_while_they_may_be_a_friend():
    def claim(calls):
        view = view_of(last_to_play(calls), 4)
        why = reason_for_hint(view, hints_for(view, cards("H7")))
        return why and why.claim

    assert claim("HA/1") is Claim.TRICK_IS_LOST
    assert claim("DK/1") is not Claim.TRICK_IS_LOST
