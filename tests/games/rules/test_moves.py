from functools import reduce

import pytest
from msgspec.structs import replace

from games.rules import moves
from games.rules.cards import parse_cards as cards
from games.rules.events import KittyTaken, Played, Scored
from games.rules.refusals import Reason
from games.rules.results.scoring import Outcome
from games.rules.state import apply, begin
from games.rules.views import view_of
from tests.games.rules.notation import position, refused, seed


def play(state, *plays):
    for each in plays:
        state = reduce(apply, moves.decide_play(state, state.turn, cards(each)), state)
    return state


def dealing(decks=2, banker=None, number=1):
    return begin(moves.decide_shuffle(decks, "2", banker, seed(number)))


def burying():
    state = dealing(banker=1)
    return reduce(apply, moves.decide_close_deal(state), state)


@pytest.mark.parametrize(("decks", "hand", "kitty"), [(2, 25, 8), (3, 39, 6), (4, 52, 8)])
def test_the_size_of_hands_and_kitty(decks, hand, kitty):
    state = dealing(decks)
    assert ([len(each) for each in state.hands], len(state.kitty)) == ([hand] * 4, kitty)


def test_cards_are_dealt_one_at_a_time_from_the_banker():
    state = dealing(banker=2)
    pack = state.deal.pack
    assert [view_of(state, seat, 3).hand for seat in (2, 3, 0, 1)] == [
        pack[0:1], pack[1:2], pack[2:3], ()
    ]  # fmt: skip


def test_a_card_not_yet_dealt_is_refused_like_one_never_held():
    state = dealing(banker=0)
    card = next(card for card in state.deal.pack if card[1] == "2")
    place = state.deal.pack.index(card)
    with refused(Reason.NOT_HELD):
        moves.decide_declare(state, place % 4, (card,), dealt=place)
    assert moves.decide_declare(state, place % 4, (card,), dealt=place + 1)


def test_with_no_declaration_the_first_seat_dealt_to_is_banker_at_no_trump():
    state = dealing()
    assert moves.decide_close_deal(state) == [KittyTaken(state.deal.first, None)]


@pytest.mark.parametrize(("given", "banker"), [(None, 1), (3, 3)])
def test_in_a_first_round_the_first_to_declare_keeps_the_bank_when_overturned(given, banker):
    state = dealing(banker=given)
    state = replace(state, hands=((), ("H2",), ("D2", "D2"), ()))
    for seat in (1, 2):
        state = reduce(apply, moves.decide_declare(state, seat, state.hands[seat], 100), state)
    assert moves.decide_close_deal(state) == [KittyTaken(banker, "D")]


def test_the_banker_buries_as_many_cards_as_the_kitty_had_and_leads():
    state = burying()
    hand = state.hands[1]
    with refused(Reason.BURY_COUNT):
        moves.decide_bury(state, 1, hand[:7])
    with refused(Reason.NOT_HELD):
        moves.decide_bury(state, 1, hand[:1] * 8)
    with refused(Reason.NOT_YOUR_TURN):
        moves.decide_bury(state, 0, state.hands[0][:8])
    with refused(Reason.WRONG_PHASE):
        moves.decide_play(state, 1, hand[:1])
    state = reduce(apply, moves.decide_bury(state, 1, hand[:8]), state)
    assert (state.turn, state.hands[1]) == (1, hand[8:])
    assert [view_of(state, seat).kitty for seat in range(4)] == [(), hand[:8], (), ()]


@pytest.mark.parametrize(
    ("lead", "reason"),
    [
        ("", Reason.NO_CARDS),
        ("H3 C3", Reason.MIXED_LEAD),
        ("H3 H2", Reason.MIXED_LEAD),
        ("H3 H3", Reason.NOT_HELD),
    ],
)
def test_a_lead_is_held_cards_of_one_suit(lead, reason):
    with refused(reason):
        play(position("H2 H3 C3", "", "", ""), lead)


@pytest.mark.parametrize(
    ("follow", "reason"),
    [
        ("H3 H3", Reason.FOLLOW_COUNT),
        ("H3 H3 H4 C3", Reason.SUIT_OWED),
        ("H3 H3 H4 H9", Reason.SETS_OWED),
        ("H3 H3 H9 H9", Reason.RUN_OWED),
        ("H5 H5 H6 H6", Reason.NOT_HELD),
    ],
)
def test_a_refused_follow_names_the_rule(follow, reason):
    with refused(reason):
        play(position("HA HA HK HK", "H3 H3 H4 H4 H9 H9 C3", "", ""), "HA HA HK HK", follow)


def test_a_failed_throw_is_shown_and_only_the_beaten_unit_leaves_the_hand():
    state = play(position("H9 H8 H8 H4 H4", "H5 H5", "", ""), "H9 H8 H8 H4 H4")
    assert state.plays == (Played(0, cards("H4 H4"), attempt=cards("H9 H8 H8 H4 H4")),)
    assert state.hands[0] == cards("H9 H8 H8")


def test_the_winner_of_a_trick_leads_and_only_attackers_capture():
    state = position("H3 C5 D3", "HK C6 D4", "H5 CA D5", "H4 CT D6")
    state = play(state, "H3", "HK", "H5", "H4")
    assert (state.turn, state.trick_points) == (1, 15)
    state = play(state, "C6", "CA", "CT", "C5")
    assert (state.turn, state.trick_points) == (2, 15)


def test_attackers_multiply_the_kitty_by_the_main_unit_as_led():
    state = position("HA HK", "S3 S3", "C6 C7", "D6 D7", kitty="C5 CT", captured=40)
    score = play(state, "HA HK", "S3 S3", "C6 C7", "D6 D7").score
    assert score == Scored(0, 50, 15, 2, Outcome("attackers", 0))
    assert score.captured == 80


def test_the_bankers_side_keeps_the_kitty_and_all_then_see_it():
    state = play(position("HA", "H3", "H4", "H6", kitty="CT C5"), "HA", "H3", "H4", "H6")
    assert state.score == Scored(0, 0, 15, None, Outcome("banker", 3))
    assert view_of(state, 1).kitty == cards("CT C5")
