from functools import reduce
from random import Random

import pytest
from msgspec.structs import replace

from games.bots import novice
from games.bots.selfplay import play_round
from games.rules import moves
from games.rules.cards import parse_cards as cards
from games.rules.declaring import Declaration
from games.rules.state import Phase, apply
from games.rules.tricks.legal_plays import legal_plays
from games.rules.views import view_of
from tests.games.rules.notation import position, seed


def view_after(hand, *plays, decks=2):
    """Of the seat with this hand after these plays, seat 0 having led."""
    hands = [*[f"{play} D3" for play in plays], hand, *[""] * (3 - len(plays))]
    state = position(*hands, decks=decks)
    for play in plays:
        state = reduce(apply, moves.decide_play(state, state.turn, cards(play)), state)
    return view_of(state, state.turn)


def choice(hand, *plays):
    return " ".join(novice.choose(view_after(hand, *plays)))


def declaration(hand, standing=None):
    view = view_of(position(hand, "", "", ""), 0)
    declarations = (standing,) if standing else ()
    return " ".join(novice.choose(replace(view, phase=Phase.DEALING, declarations=declarations)))


def test_it_declares_a_long_suit_and_waits_with_a_short_one():
    assert declaration("H2 H3 H5 H8 HK C4 D6") == "H2"
    assert declaration("H2 C3 C5 C8 CK S4 D6") == ""


def test_it_overturns_an_opponent_but_leaves_a_partner_alone():
    hand = "H2 H2 H3 H5 H8 HK C4 C5 D6"
    assert declaration(hand, Declaration(1, cards("C2"), locked=False)) == "H2 H2"
    assert declaration(hand, Declaration(2, cards("C2"), locked=False)) == ""


def test_it_buries_a_short_suit_and_keeps_trumps_aces_pairs_and_points():
    view = view_of(position("S3 HA HK H4 H4 H7 H8 H9 C6 C8", "", "", ""), 0)
    assert novice.choose(replace(view, phase=Phase.BURYING)) == cards("C8 C6")


@pytest.mark.parametrize(
    ("hand", "lead"),
    [("HA H3 C4 S5", "HA"), ("HA HK HK H3 S5", "HA HK HK"), ("C7 C7 C8 C8 H3", "C8 C8 C7 C7")],
)
def test_it_leads_winners(hand, lead):
    assert choice(hand) == lead


def test_it_feeds_points_to_a_winning_partner():
    assert choice("H3 HT H7", "HA", "H4") == "HT"


def test_it_gives_no_points_to_a_winning_opponent():
    assert choice("H5 HT H7", "HA") == "H7"


def test_it_ruffs_a_trick_with_points_cheaply():
    assert choice("S3 BJ C4", "HA", "H4", "HK") == "S3"


def test_it_does_not_ruff_its_partners_winner():
    assert choice("S3 C4 CT", "H4", "HA", "H6") == "CT"


def test_it_wins_last_with_the_lowest_card_that_does():
    assert choice("HA HQ H3", "HT", "H4", "H5") == "HQ"


@pytest.mark.slow
@pytest.mark.parametrize("decks", [2, 3, 4])
def test_it_beats_a_random_player_from_either_side(decks):
    random = Random(decks)

    def aimless(view):
        if view.phase is not Phase.PLAYING:
            return novice.choose(view)
        return random.choice(list(legal_plays(view.order, view.hand, view.lead)))

    wins = 0
    for number in range(20):
        deal = moves.decide_shuffle(decks, "7", number % 2, seed(number // 2))
        *_, (_, last) = play_round(deal, [novice.choose, aimless] * 2)
        wins += (last.score.outcome.winner == "banker") == (last.banker == 0)
    assert wins >= 16
