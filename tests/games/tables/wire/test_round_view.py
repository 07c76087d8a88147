from functools import reduce

import pytest

from games.rules import moves
from games.rules.cards import parse_cards
from games.rules.state import apply
from games.rules.views import view_of
from games.tables.wire.round_view import OwedView, RoundViews
from tests.games.rules.notation import position


def round_view(view):
    return RoundViews(view).of(view)


def after(state, *plays):
    for play in plays:
        state = reduce(apply, moves.decide_play(state, state.turn, parse_cards(play)), state)
    return state


def test_the_hand_comes_by_suit_with_its_tractors():
    state = position("H3 H3 H4 H4 H4 H6 H6 C2 C2 D2 D2 SA SA", "", "", "", decks=3)
    view = round_view(view_of(state, 0))
    assert view.hand == {"T": "C2 C2 D2 D2 SA SA", "H": "H6 H6 H4 H4 H4 H3 H3"}
    assert view.in_tractors == "C2 D2 SA H4 H3"


def test_only_the_seat_to_move_is_told_what_it_owes():
    state = after(position("HA HA HK HK", "H3 H3 H7 H8 H9 C4", "H4 H5 H6 HT", ""), "HA HA HK HK")
    owed = [round_view(view_of(state, seat)).owed for seat in range(3)]
    assert owed == [None, OwedView(4, "H", 4, "H9 H8 H7 H3", "H3 H3", (2,)), None]


@pytest.mark.parametrize(
    ("plays", "flourishes"),
    [
        (["H3 H3 H4 H4"], ["tractor"]),
        (["HA HK", "S3 C4"], ["throw", None]),
        (["H3", "S4", "S3"], [None, "ruff", None]),
        (["H3", "S4", "S5"], [None, "ruff", "over_ruff"]),
        (["S3", "S4"], [None, None]),
    ],
)
def test_what_earns_a_flourish(plays, flourishes):
    state = after(position(*plays, *[""] * (4 - len(plays))), *plays)
    assert [play.flourish for play in round_view(view_of(state, 0)).trick.plays] == flourishes
