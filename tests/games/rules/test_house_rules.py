"""Each house rule, with it and without it."""

from functools import reduce
from itertools import pairwise

import pytest
from msgspec.structs import replace

from games.rules import moves
from games.rules.cards import parse_cards as cards
from games.rules.declaring import declare
from games.rules.events import KittyTaken, Scored, Shuffled
from games.rules.house import STANDARD, HouseRules
from games.rules.order import order_for
from games.rules.refusals import Refused
from games.rules.results.escapes import penalty_between_rounds
from games.rules.results.scoring import Outcome
from games.rules.results.series import (
    Open,
    Progress,
    TargetLevel,
    beginning,
    is_complete,
    level_of,
    rank_of,
)
from games.rules.state import Phase, apply, begin
from games.rules.tricks.following import check_follow, owed_to
from games.rules.views import view_of
from games.tables.engine.commands import Leave
from games.tables.engine.decisions.leaving import leaving_cost
from games.tables.engine.decisions.rounds import settle
from tests.games.rules.notation import ORDER, hearts, position, refused, result, seed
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
    after = Progress((level_of(level),) * 2, 0, 1).after(result(0, winner, levels), Open(), house)
    assert rank_of(max(after.levels)) == (with_it if on else without)


def test_the_target_must_be_held(on):
    house, plan = HouseRules(target_is_held=on), TargetLevel(level_of("4"))
    reached = Progress().after(result(0, "banker", 3), plan, house)
    assert is_complete(plan, reached, house) is not on
    assert penalty_between_rounds(plan, reached, house) == 2 * on
    retaken = reached.after(result(1, "attackers", 2), plan, house)
    assert is_complete(plan, retaken, house) is not on
    assert is_complete(plan, retaken.after(result(2, "banker", 1), plan, house), house)


def test_the_starting_level(on):
    assert beginning(HouseRules(starting_level=5) if on else STANDARD).level == ("7" if on else "2")


def under(state, level="2", **rules):
    return replace(state, deal=replace(state.deal, level=level, house=HouseRules(**rules)))


def after(state, *plays):
    for each in plays:
        state = reduce(apply, moves.decide_move(state, state.turn, cards(each)), state)
    return state


def test_twos_are_trumps(on):
    state = under(position("HA H3", "C2 C4", "H4 H5", "H6 H7"), "5", twos_are_trumps=on)
    assert after(state, "HA", "C2", "H4", "H6").turn == int(on)


@pytest.mark.parametrize(
    ("trump", "falling"), [("S", "BJ LJ S5 H5 S2 H2 SA"), (None, "BJ LJ H5 H2")]
)
def test_twos_leave_no_gap(trump, falling):
    order = order_for("5", trump, HouseRules(twos_are_trumps=True))
    assert {order.step[one] - order.step[other] for one, other in pairwise(cards(falling))} == {1}


def test_a_higher_suit_overturns_but_never_protection(on):
    house = HouseRules(suits_rank=on, jokers_beat_protection=True)
    overturn = declare(
        2, "2", declare(2, "2", None, 0, cards("D2"), house), 1, cards("C2 C2"), house
    )
    assert is_allowed(declare, 2, "2", overturn, 2, cards("H2 H2"), house) is on
    assert not is_allowed(declare, 2, "2", overturn, 2, cards("D2 D2"), house)
    protected = declare(2, "2", None, 0, cards("C2 C2"), house)
    assert not is_allowed(declare, 2, "2", protected, 2, cards("H2 H2"), house)
    assert is_allowed(declare, 2, "2", protected, 2, cards("LJ LJ"), house)


def test_the_kitty_counts_by_cards(on):
    plays = "H4 H4 H5 H5", "S4 S4 S5 S5", "C3 C4 C6 C7", "D3 D4 D6 D7"
    state = under(position(*plays, kitty="CT"), kitty_counts_cards=on)
    assert after(state, *plays).score.kitty_multiplier == (8 if on else 16)


@pytest.mark.parametrize(("first", "trump"), [("H7", "H"), ("D2", "D"), ("LJ", None)])
def test_the_kittys_first_card_names_the_trump(on, first, trump):
    state = under(begin(stacked_deal(2, ["S2"], first)), trump_from_kitty=on)
    closed = apply(state, *moves.decide_close_deal(state))
    assert (closed.trump, view_of(closed, 3).turned) == ((trump, first) if on else (None, None))
    state = apply(state, *moves.decide_declare(state, 0, cards("S2"), 100))
    assert moves.decide_close_deal(state) == [KittyTaken(0, "S")]


@pytest.mark.parametrize(
    ("level", "last", "captured", "hooks"),
    [("J", "DJ", 80, True), ("J", "DJ", 75, False), ("J", "BJ", 80, False), ("Q", "SJ", 80, False)],
)
def test_jacks_hook(on, level, last, captured, hooks):
    plays = "H3", last, "H4", "H6"
    state = under(position(*plays, captured=captured), level, jack_hooks=on)
    assert after(state, *plays).score.is_hooked is (on and hooks)


@pytest.mark.parametrize(("level", "began_at", "back_to"), [(9, 0, 0), (9, 4, 4), (22, 4, 13)])
def test_a_hook_goes_back_to_the_laps_two_or_to_the_start(level, began_at, back_to):
    assert Progress((level, 3)).hooked([0, 2], (began_at, 0)).levels == (back_to, 3)


def test_a_hook_is_settled_at_the_table(sit):
    table = sit(house=HouseRules(jack_hooks=True, starting_level=7))
    table.deal()
    state = replace(table.state, progress=Progress((9, 7), 0))
    score = Scored(0, 120, 0, 2, Outcome("attackers", 1), is_hooked=True)
    settled = settle(state, score, None).settled
    assert (settled.progress.levels, settled.row.held_back) == ((7, 8), 0)


def test_a_leaver_is_told_what_a_hook_in_the_last_trick_would_cost(sit_in_room):
    table = sit_in_room(
        plan="target", target=12, house_rules=["jack_hooks"], starting_level=6, bots=""
    )

    def lead_last_trick(level, plays, kitty):
        pack = cards(f"{plays} {kitty}")
        table.deal(Shuffled(2, level, 0, 0, seed(0), pack, table.state.terms.house))
        table.play_until(Phase.BURYING)
        table.move(kitty)
        return table.move(pack[0])

    lead_last_trick("8", "BJ C3 C3 C3", "D4 " * 8)
    table.play_until(Phase.FINISHED)
    cost = leaving_cost(lead_last_trick("J", "D3 SJ D3 D3", "DK DK HK HK D4 D4 D4 D4"), 0)
    state = table.ask(0, Leave(cost))
    assert (state.progress.levels, state.ended.cost, cost.rating) == ((6, 6), cost, 12)


def buried_by_the_banker(on=True):
    deal = stacked_deal(2, ["LJ LJ D2", "H2 H2", "C2 C2", "S2 S2"], "D3 D4 D5 D6 D7 D8 D9 DT")
    state = under(begin(deal), kitty_exchange=on)
    state = apply(state, *moves.decide_declare(state, 2, cards("C2 C2"), 100))
    return after(apply(state, *moves.decide_close_deal(state)), "D3 D4 D5 D6 D7 D8 D9 DT")


def test_the_others_are_asked_to_exchange_but_not_the_seat_that_stands(on):
    state, asked = buried_by_the_banker(on), []
    while state.phase is Phase.EXCHANGING:
        asked.append(state.turn)
        state = after(state, "")
    assert (asked, state.turn) == ([1, 3] if on else [], 0)


def test_an_exchange_beats_protection_and_changes_the_trump_but_not_the_banker():
    first = buried_by_the_banker()
    state = after(first, "H2 H2")
    assert (state.phase, state.turn, state.trump) == (Phase.BURYING, 1, "H")
    with refused("buries_shown"):
        after(state, "H2 D4 D5 D6 D7 D8 D9 DT")
    own = " ".join(state.hands[1][-8:])
    state = after(state, own, "", "")
    assert (state.turn, view_of(state, 0).kitty, view_of(state, 0).given_up) == (0, (), first.kitty)
    assert sorted(view_of(state, 1).kitty) == sorted(cards(own))
    state = after(state, "LJ LJ", own, "", "", "")
    assert (state.phase, state.turn, state.trump, state.banker) == (Phase.PLAYING, 0, None, 0)


def test_nobody_is_asked_once_every_big_joker_stands():
    state = under(begin(stacked_deal(2, ["", "BJ BJ"])), kitty_exchange=True)
    state = apply(state, *moves.decide_close_deal(state))
    state = after(state, " ".join(state.kitty), "BJ BJ", " ".join(state.kitty))
    assert state.phase is Phase.PLAYING
