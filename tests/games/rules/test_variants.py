"""Five to eight seats: calls, sides, levels and the bank."""

from functools import reduce

import msgspec
import pytest
from msgspec.structs import replace

from games.rules import BadRecord, read_record, write_record
from games.rules.cards import parse_cards as cards
from games.rules.events import CallAnswered, Shuffled
from games.rules.house import HouseRules
from games.rules.moves import decide_call, decide_play, decide_shuffle
from games.rules.refusals import Reason
from games.rules.results.series import (
    Open,
    PlannedRounds,
    Progress,
    TargetLevel,
    level_of,
    series_winners,
)
from games.rules.state import Phase, apply, begin
from games.rules.variants import STANDARD_GAME, variant_of
from games.rules.views import view_of
from tests.games.rules.notation import ORDER, refused, result, seed


def calling(*hands, kitty="C3 C4", **house):
    """Seat 0 has buried, with spades as trump at level 2 and three decks."""
    variant = variant_of(len(hands), friends=True)
    deal = Shuffled(3, "2", 0, 0, seed(0), (), HouseRules(**house), variant)
    held = tuple(ORDER.sorted(cards(hand)) for hand in hands)
    return replace(
        begin(deal), phase=Phase.CALLING, hands=held, kitty=cards(kitty), turn=0, trump="S"
    )


def played(state, calls, *plays):
    state = reduce(apply, decide_call(state, 0, tuple(calls.split())), state)
    for play in plays:
        state = reduce(apply, decide_play(state, state.turn, cards(play)), state)
    return state


@pytest.mark.parametrize(
    ("calls", "reason"),
    [
        ("SA/1 HA/1", Reason.NOT_CALLABLE),
        ("H2/1 HA/1", Reason.NOT_CALLABLE),
        ("BJ/1 HA/1", Reason.NOT_CALLABLE),
        ("HA/4 HA/1", Reason.NOT_CALLABLE),
        ("HA/1 HA/1", Reason.CALL_COUNT),
        ("HA/1", Reason.CALL_COUNT),
        ("HA/1 HA/2 HA/3", Reason.CALL_COUNT),
    ],
)
def test_calls_are_different_cards_of_side_suits(calls, reason):
    with refused(reason):
        played(calling(*["D3"] * 6), calls)


def test_one_pair_answers_two_calls_and_the_second_is_lost():
    state = played(
        calling("H3 H3 D3", "HA HA D4", *["C5 C6 C7"] * 4), "HA/2 HA/1", "H3 H3", "HA HA"
    )
    assert state.answers == (CallAnswered("HA/1", 1), CallAnswered("HA/2", 1, is_lost=True))
    assert state.side == (0, 1)


def test_the_bankers_copy_counts_and_can_lose_the_call():
    state = calling("HA D3", "HA D4", "C5 C6", "C5 C6", "C7 C8")
    assert played(state, "HA/2", "HA", "HA").side == (0, 1)
    assert played(state, "HA/1", "HA", "HA").answers == (CallAnswered("HA/1", 0, is_lost=True),)


def test_the_withdrawn_part_of_a_throw_is_not_played():
    state = played(calling("HA H3", "H4 H5", *["C5 C6"] * 3), "HA/1", "HA H3")
    assert (state.plays[0].cards, state.answers) == (("H3",), ())


def test_a_friend_brings_their_points_and_their_failed_throw_along():
    hands = "H3 D3 C3", "HK DA D4", "HT D5 C4", "H5 D6 C6", "H4 D7 C7"
    state = calling(*hands, failed_throw_costs=True)
    first = ["H3", "HK", "HT", "H5", "H4", "DA D4", "D5", "D6", "D7", "D3"]
    before = played(state, "DA/1", *first)
    assert (before.trick_points, before.penalties, before.costs) == (30, -10, (0, 10, 0, 0, 0))
    after = played(state, "DA/1", *first, "C7", "C3", "DA")
    assert (after.trick_points, after.penalties) == (5, 10)


def test_nobody_is_told_that_a_call_was_buried():
    hands = "H3 D3", *["C5 C6"] * 4
    buried, held = (played(calling(*hands, kitty=kitty), "HA/3") for kitty in ("HA C4", "C3 C4"))
    assert view_of(buried, 1) == view_of(held, 1)
    assert not view_of(buried, 1).are_sides_known


@pytest.mark.parametrize(
    ("calls", "levels"), [("HK/1 HQ/1", 3), ("HK/1 DA/1", 4), ("CA/1 DA/1", 4)]
)
def test_winning_short_handed_is_worth_one_more_level(calls, levels):
    plays = ["HA", "HK", "HQ", "H3", "H4", "H6"]
    assert played(calling(*plays), calls, *plays).score.outcome.levels == levels


@pytest.mark.parametrize(
    ("winner", "winners", "next_banker"),
    [("banker", (1, 3), 1), ("banker", (3,), 3), ("attackers", (0, 1, 2), 0)],
)
def test_the_next_banker_is_the_first_winner_after_the_banker(winner, winners, next_banker):
    progress = Progress((0, 1, 2, 3, 4), 3, 1).after(result(3, winner, 2, winners))
    assert progress.banker == next_banker
    assert progress.levels == tuple(seat + 2 * (seat in winners) for seat in range(5))


def test_fixed_sides_go_up_together_and_pass_the_bank_two_places():
    assert Progress((1, 1), 4, 1).after(result(4, "banker", 1, (0, 2, 4))) == Progress((2, 1), 0, 2)


@pytest.mark.parametrize(("winner", "levels"), [("banker", "575"), ("attackers", "555")])
def test_any_win_on_the_bankers_side_leaves_a_stop(winner, levels):
    before = Progress(tuple(map(level_of, "45422")), 0, 1)
    house = HouseRules(point_levels_are_played=True)
    after = before.after(result(0, winner, 2, (0, 1, 2)), Open(), house)
    assert after.levels[:3] == tuple(map(level_of, levels))


def test_the_hook_drops_only_those_of_the_bankers_side_who_are_at_j():
    before = Progress(tuple(map(level_of, "JJQJ5")), 0, 1)
    assert before.hooked([0, 1, 2], (0, 2, 0, 0, 0)).levels == tuple(map(level_of, "24QJ5"))


@pytest.mark.parametrize(
    ("plan", "winners"), [(PlannedRounds(3), [1, 3]), (TargetLevel(4), [0, 1, 3])]
)
def test_who_wins_a_series(plan, winners):
    assert series_winners(plan, Progress((4, 6, 3, 6, 0), 0, 3)) == winners
    assert series_winners(plan, Progress((2,) * 5, 0, 3)) == []


def test_the_standard_game_is_left_out_of_what_is_stored():
    deal = decide_shuffle(2, "2", 0, seed(1), variant=variant_of(4))
    assert deal.variant is STANDARD_GAME
    assert b"variant" not in msgspec.json.encode(deal)
    assert "seats" not in write_record(deal, [])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("seats 7 finding_friends", "seats 7 fixed_sides", "`seats` takes one of 4 fixed_sides"),
        ("decks 3", "decks 2", "`decks` takes one of 3, 4"),
        ("hand 6", "hand 7", "takes a seat from 0 to 6"),
        ("abandoned", "call 0 SA", "'SA' is not a call"),
    ],
)
def test_a_record_names_what_is_wrong_with_its_seats(old, new, cause):
    record = write_record(decide_shuffle(3, "2", 0, seed(1), variant=variant_of(7, True)), [])
    with pytest.raises(BadRecord, match=cause):
        read_record(record.replace(old, new).encode())
