"""What is and is not a groan, and that `master` makes none of them."""

from functools import reduce

import pytest
from msgspec.structs import replace

from games.bots.groans import Groan, Onlooker
from games.bots.master import search
from games.bots.master.candidates import candidates_for
from games.rules import moves
from games.rules.cards import parse_cards as cards
from games.rules.declaring import Declaration
from games.rules.state import apply, begin
from games.rules.views import view_of
from tests.games.bots.test_novice import view_after
from tests.games.rules.notation import position
from tests.games.tables.sitting import stacked_deal


def judge(view, move):
    """A groan must be none of the search's candidates."""
    groan = Onlooker(view).groan_at(cards(move))
    assert groan is None or cards(move) not in candidates_for(view)
    return groan


@pytest.mark.parametrize(
    ("hand", "plays", "move", "groan"),
    [
        ("HA H3", ("H4", "HJ", "H6"), "HA", Groan.OVERTAKES_FOR_NOTHING),
        ("HA HQ", ("H4", "HJ", "H6"), "HQ", None),
        ("HK H3", ("H4", "HJ", "H6"), "HK", None),
        ("HA H3", ("HJ", "H6"), "HA", None),
        ("S3 C4", ("H5", "HA", "H6"), "S3", Groan.RUFFS_A_SURE_WINNER),
        ("S3 S4", ("H5", "HA", "H6"), "S3", None),
        ("ST C4", ("H5", "HA", "H6"), "ST", None),
        ("S3 C4", ("HJ", "H5"), "S3", None),
        ("HT H3", ("H4", "H6", "HA"), "HT", Groan.FEEDS_A_LOST_TRICK),
        ("HT H3", ("HA",), "HT", None),
        ("H5 H3 H3", ("H4", "H6", "HA"), "H5", None),
        ("S5 LJ", ("S4", "S6", "BJ"), "S5", None),
        ("S3 S6 C4 D7", ("HA HA",), "S6 S3", Groan.DISCARDS_A_TRUMP),
        ("S3 S6 CT DK", ("HA HA",), "S6 S3", None),
        ("S3 S6 CA DA", ("HA HA",), "S6 S3", None),
        ("S3 S3 C4 D7", ("HA HA",), "S3 S3", None),
        ("LJ SQ", ("HT", "H6", "HA"), "LJ", Groan.OVERSPENDS),
        ("LJ SQ", ("HT", "H6"), "LJ", None),
        ("LJ SQ", ("HT", "H6", "SA"), "LJ", None),
        ("LJ SQ SQ", ("HT", "H6", "HA"), "LJ", None),
    ],
)
def test_follows(hand, plays, move, groan):
    assert judge(view_after(hand, *plays), move) is groan


def after(state, *plays):
    for play in plays:
        state = reduce(apply, moves.decide_play(state, state.turn, cards(play)), state)
    return view_of(state, state.turn)


@pytest.mark.parametrize(("second", "groan"), [("C3", Groan.THROWS_AT_A_RUFF), ("H3", None)])
def test_a_throw_of_singles_at_an_opponent_who_has_shown_out(second, groan):
    others = (f"{first} D3 D4 D6" for first in (second, "H4", "H6"))
    view = after(position("HA HQ HJ D7", *others), "HA", second, "H4", "H6")
    assert judge(view, "HQ HJ") is groan


@pytest.mark.parametrize(("declarer", "groan"), [(1, Groan.LEADS_INTO_A_SHOWN_SET), (2, None)])
def test_a_pair_led_under_the_pair_that_an_opponent_declared(declarer, groan):
    shown = (Declaration(declarer, cards("S2 S2"), locked=False),)
    view = after(replace(position("SQ SQ D7", "", "", ""), declarations=shown))
    assert judge(view, "SQ SQ") is groan


@pytest.mark.parametrize(("banker", "groan"), [(None, Groan.SILENT), (1, None)])
def test_a_whole_hand_that_could_take_the_bank_declares(banker, groan):
    state = begin(stacked_deal(2, ["S2 S2 H2 C2 D2"], banker=banker))
    view = view_of(state, 0, state.deal_size)
    assert Onlooker(view).groan_at(()) is groan


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
def test_master_does_not_wait_while_the_bank_is_open(seed):
    state = begin(stacked_deal(2, ["S2 S2 H2 C2 D2"], banker=None))
    assert search.choose(view_of(state, 0, state.deal_size), seed)
