from collections import Counter
from functools import reduce
from itertools import pairwise, product

import numpy as np
import pytest
from msgspec.structs import replace

from games.bots import club, coach
from games.bots.kernel import board as b
from games.bots.kernel import moves as kernel
from games.bots.kernel.loading import board_of, choose_cards, chosen_cards, counts_of, faces_of
from games.bots.kernel.playouts import lay_out
from games.bots.master import search
from games.bots.master.beliefs import Beliefs
from games.bots.master.candidates import candidates_for, would_startle
from games.bots.master.knowledge import Knowledge
from games.bots.master.learned import networks
from games.bots.master.sampling import Sampler
from games.rules import moves
from games.rules.cards import parse_cards as cards
from games.rules.cards import without
from games.rules.events import Played
from games.rules.seats import SEATS
from games.rules.state import Phase, apply, begin
from games.rules.tricks.following import check_follow
from games.rules.views import view_of
from tests.games.bots.test_novice import view_after
from tests.games.rules.test_house_rules import is_allowed
from tests.games.rules.test_whole_rounds import decide, states, steps
from tests.games.tables.sitting import stacked_deal

QUICK = [(decks, number) for decks in (2, 3, 4) for number in range(3)]
DECLARATION_BURIED = [(2, 3), (4, 15), (4, 20)]

rounds = pytest.mark.parametrize(
    ("decks", "number"),
    [
        pytest.param(*each, marks=[] if each in QUICK + DECLARATION_BURIED else [pytest.mark.full])
        for each in product((2, 3, 4), range(40))
    ],
)


def in_play(decks, number):
    return [state for state in states(decks, number) if state.turn is not None]


def layout_of(state):
    return [n for pile in (*state.hands, state.kitty) for n in counts_of(state.order, pile)]


@rounds
def test_the_kernel_finds_the_same_throws_winners_and_points_as_the_engine(decks, number):
    state = next(each for each in in_play(decks, number) if each.phase is Phase.PLAYING)
    s = board_of(view_of(state, state.turn))
    lay_out(s, layout_of(state))
    for (_, before), (events, after) in pairwise(steps(decks, number)):
        if isinstance(play := events[0], Played):
            choose_cards(state.order, s, play.attempt or play.cards)
            if not before.plays:
                kernel.cut_to_what_stands(s)
                assert sorted(map(state.order.step.get, chosen_cards(state.order, s))) == sorted(
                    map(state.order.step.get, play.cards)
                )
                choose_cards(state.order, s, play.cards)
            kernel.play(s)
            assert s[b.TURN] == (after.tricks[-1].winner if not after.plays else after.turn)
    score = after.score
    assert s[b.CAPTURED] == score.trick_points + score.kitty_points * (score.kitty_multiplier or 0)


@rounds
def test_every_candidate_is_legal(decks, number):
    for state in in_play(decks, number)[::4]:
        if state.phase is not Phase.EXCHANGING:
            candidates = candidates_for(view_of(state, state.turn))
            assert next(iter(candidates.values())) == 0
            assert all(decide(state, each) for each in candidates)


@rounds
def test_what_is_deduced_is_true(decks, number):
    for state in in_play(decks, number)[::3]:
        known = Knowledge(view_of(state, state.turn))
        for seat, hand in enumerate(map(Counter, state.hands)):
            assert all(copies <= known.most[seat][card] for card, copies in hand.items())
            assert known.certain[seat] <= hand + Counter(
                state.kitty if seat == state.banker else ()
            )
        for thrower, width, higher in known.stoppers:
            assert any(
                state.hands[seat].count(card) >= width
                for seat in SEATS
                if seat != thrower
                for card in higher
            )
        for seat, pair, copies in known.missing_tractors:
            held = map(state.hands[seat].count, pair)
            assert any(has < lacks for has, lacks in zip(held, copies, strict=True))


@pytest.mark.slow
@rounds
def test_sampled_layouts_obey_all_that_is_known(decks, number):
    """Each is checked by playing the round so far again, with the hands that it implies."""
    for state in [each for each in in_play(decks, number) if each.phase is Phase.PLAYING][5::9]:
        view, order = view_of(state, state.turn), state.order
        faces = sorted(order.step, key=lambda card: counts_of(order, [card]).index(1))
        sampler = Sampler(view, number)
        even = sampler.draw(3)
        sampler.believe(*Beliefs(view, board_of(view)).log_odds(networks.trained()))
        for layout in np.vstack([even, sampler.draw(2)]).reshape(5, 5, -1):
            piles = [
                tuple(Counter(dict(zip(faces, pile.tolist(), strict=True))).elements())
                for pile in layout
            ]
            assert [len(pile) for pile in piles] == [
                len(pile) for pile in (*state.hands, state.kitty)
            ]
            assert (
                layout.sum(axis=0).tolist()
                == np.reshape(layout_of(state), (5, -1)).sum(axis=0).tolist()
            )
            assert sorted(piles[view.seat]) == sorted(view.hand)
            check_history(state, piles)
        assert len(view.hand) < 8 or (even != even[0]).any()


def check_history(state, piles):
    hands = list(piles[:4])
    for plays in reversed([*(trick.plays for trick in state.tricks), state.plays]):
        for play in reversed(plays):
            hands[play.seat] += play.cards
            assert Counter(play.attempt) <= Counter(hands[play.seat])
            if play is not plays[0] and not state.deal.house.wide_sets_stay_whole:
                lead, hand = plays[0].cards, hands[play.seat]
                assert len(lead) > 2 or is_allowed(
                    check_follow, state.order, lead, hand, play.cards
                )
            if play is not plays[0]:
                suit = state.order.suit[plays[0].cards[0]]
                held, played = (
                    state.order.in_suit(each, suit) for each in (hands[play.seat], play.cards)
                )
                assert len(played) == min(len(held), len(play.cards))
    # Once the kitty has changed hands, what was shown before a burial may be anywhere.
    buriers = {state.banker, *(each.seat for each in state.exchanges)} if state.exchanges else ()
    last_shown = {each.seat: each for each in state.exchanges}.values()
    for shown in (*(each for each in state.declarations if each.seat not in buriers), *last_shown):
        is_buriable = shown.seat == state.banker and not state.exchanges
        assert Counter(shown.cards) <= Counter(hands[shown.seat] + piles[4] * is_buriable)


@pytest.mark.slow
def test_layouts_are_whole_when_the_banker_has_buried_their_declaration():
    state = begin(stacked_deal(4, ["S2 S2 S2 S2"], "D3 D3 D3 D3"))
    state = apply(state, *moves.decide_declare(state, 0, cards("S2 S2 S2 S2"), 99))
    state = apply(state, *moves.decide_close_deal(state))
    state = apply(state, *decide(state, cards("S2 S2 S2 S2 D3 D3 D3 D3")))
    while state.turn is not None:
        view = view_of(state, state.turn)
        sizes = Sampler(view, 1).draw(1).reshape(5, -1).sum(axis=1).tolist()
        assert sizes == [*map(len, state.hands), 8]
        state = reduce(
            apply, decide(state, club.choose(view) if view.plays else view.hand[-1:]), state
        )


@pytest.mark.slow
def test_a_seat_that_answered_a_tractor_with_loose_pairs_is_dealt_no_tractor():
    rest = " ".join(suit + rank for suit in "CD" for rank in "3456789TJQ")
    kitty = "CK CK CA CA DK DK DA DA"
    state = begin(stacked_deal(2, [f"S2 HA HA HK HK {rest}"], kitty))
    state = apply(state, *moves.decide_declare(state, 0, cards("S2"), 99))
    state = apply(state, *moves.decide_close_deal(state))
    view = view_of(apply(state, *decide(state, cards(kitty))), 0)
    plays = Played(0, cards("HA HA HK HK")), Played(1, cards("H3 H3 H7 H7"))
    view = replace(view, hand=without(view.hand, plays[0].cards), plays=plays)
    faces, layouts = faces_of(view.order), Sampler(view, 1).draw(3000).reshape(3000, 5, -1)

    def holds(seat, *pairs):
        return (layouts[:, seat, [faces[card] for card in pairs]] == 2).all(axis=1).any()

    assert (holds(1, "H8"), holds(1, "H9", "HT"), holds(1, "H9")) == (False, False, True)
    assert (holds(2, "H8"), holds(2, "H9", "HT")) == (True, True)


@pytest.mark.parametrize(("gain", "stays"), [(1.5, True), (0, False)])
def test_a_move_that_differs_from_the_first_by_the_same_on_every_layout(gain, stays):
    scores = np.arange(48.0) + np.c_[[0, gain]]
    assert search._contenders(scores, 1000).tolist() == [True, stays]


@pytest.mark.slow
@pytest.mark.parametrize(("decks", "number"), DECLARATION_BURIED[1:])
def test_no_layout_gives_a_seat_a_tractor_that_it_has_shown_it_lacks(decks, number):
    view = next(
        view
        for view in (view_of(state, state.turn) for state in in_play(decks, number))
        if Knowledge(view).missing_tractors
    )
    faces, layouts = faces_of(view.order), Sampler(view, 1).draw(500).reshape(500, 5, -1)
    for seat, pair, copies in Knowledge(view).missing_tractors:
        assert (layouts[:, seat, [faces[card] for card in pair]] < copies).any(axis=1).all()


def test_a_passed_deadline_gives_the_policys_move():
    view = view_of(state := in_play(2, 0)[1], state.turn)
    assert search.choose(view, 1, is_late=lambda: True) == next(iter(candidates_for(view)))


@pytest.mark.parametrize(
    ("hand", "plays", "groan"),
    [
        ("S3 C4 CT", ("H4", "HA", "H6"), "S3"),
        ("H5 HT H7", ("HA",), "H5 HT"),
        ("HK H3 C4", ("HA", "H4", "H6"), "HK"),
        ("HT H3 C4", ("H4", "HA", "H6"), "H3"),
        ("S3 BJ C4", ("HA", "H4", "HK"), "BJ C4"),
        ("CK C4 D9", ("BJ",), "CK"),
    ],
)
@pytest.mark.parametrize("decks", [2, 3, 4])
def test_club_does_nothing_to_make_a_partner_groan(hand, plays, groan, decks):
    assert club.choose(view_after(f"{hand} D4 D6 D7 D8 DJ", *plays, decks=decks))[0] not in cards(
        groan
    )


@pytest.mark.parametrize(
    ("plays", "play", "usual", "startles"),
    [
        (("H8", "H4", "S5"), "HT", "HQ", True),
        (("H4", "HA", "H6"), "S3", "C4", True),
        (("H4", "HA", "H6"), "HT", "HQ", False),
    ],
)
def test_the_search_needs_strong_evidence_for_what_would_startle_a_partner(
    plays, play, usual, startles
):
    assert would_startle(view_after("HT HQ", *plays), cards(play), cards(usual)) is startles


@pytest.mark.slow
def test_the_coach_marks_a_gift_of_points_and_not_the_best_play():
    def faults(view, move):
        return [each for each in coach.review([(9, view, move)]) if each.tempting is None]

    for state in (each for number in range(6) for each in in_play(2, number)):
        view = view_of(state, state.turn)
        gift = next((each for each in candidates_for(view) if each[0][1] in "TK"), None)
        if len(view.plays) == 3 and gift and (remarks := faults(view, gift)):
            break
    (remark,) = remarks
    assert (remark.step, remark.made, remark.levels > 0.1) == (9, gift, True)
    assert faults(view, remark.better) == []
