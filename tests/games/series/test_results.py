"""The rules' section on the result of a round, with ratings read before and after."""

import pytest

from accounts.models import RatingChange
from accounts.services.ratings import change_ratings
from games.rules.state import Phase
from games.series.models import Round
from tests.games.series.results import deal_for, play_to


@pytest.mark.parametrize(
    ("points", "levels", "next_banker", "rating"),
    [
        (0, (3, 0), 2, 4),
        (5, (2, 0), 2, 3),
        (35, (2, 0), 2, 3),
        (40, (1, 0), 2, 2),
        (75, (1, 0), 2, 2),
        (80, (0, 0), 1, -2),
        (115, (0, 0), 1, -2),
        (120, (0, 1), 1, -3),
        (160, (0, 2), 1, -4),
    ],
)
def test_each_band_moves_levels_the_bank_and_ratings(
    sit_in_room, points, levels, next_banker, rating
):
    table = sit_in_room(stake=0)
    assert table.ratings == [0, 0, 0, 0]
    progress = play_to(table, points).progress
    assert (progress.levels, progress.banker) == (levels, next_banker)
    assert table.ratings == [rating, -rating, rating, -rating]


@pytest.mark.parametrize(
    ("lowest", "k"),
    [(-5, 1), (99, 1), (100, 2), (399, 2), (400, 3), (1199, 3), (1200, 4), (2999, 4), (3000, 5)],
)
def test_k_is_set_by_the_lowest_rating_and_multiplies_rating_and_coins(sit_in_room, lowest, k):
    table = sit_in_room(ratings=(5000, 5000, 5000, lowest))
    play_to(table, 40)
    assert table.ratings == [5000 + 2 * k, 5000 - 2 * k, 5000 + 2 * k, lowest - 2 * k]
    assert table.wallets == [(5000 + 100 * k, 0), (5000 - 100 * k, 0)] * 2


def test_k_is_fixed_when_the_round_starts_and_afresh_for_the_next(sit_in_room):
    table = sit_in_room(ratings=(100,) * 4)
    moves = deal_for(table, 40)
    change_ratings("user:0:meanwhile", {table.users[0].pk: -100})
    for cards in moves:
        table.move(cards)
    assert table.ratings == [4, 96, 104, 96]
    play_to(table, 40)
    assert table.ratings == [6, 94, 106, 94]


def test_a_bot_counts_as_a_rating_of_zero(sit_in_room):
    table = sit_in_room(ratings=(3000,) * 3)
    score = table.play_round().round.score
    assert Round.objects.get().k == 1
    assert [abs(rating - 3000) for rating in table.ratings] == [score.outcome.base_rating] * 3


def test_the_attackers_gain_has_no_ceiling_and_levels_count_laps(sit_in_room):
    table = sit_in_room()
    state = play_to(table, 0, kitty="ST ST SK SK", last="S4 S4 S6 S6 S3 S3 S7 S7 S8 S8")
    assert state.round.score.captured == 40 * 64
    assert (state.progress.levels, state.progress.level) == ((0, 62), "Q")
    assert table.ratings == [-64, 64, -64, 64]


def test_each_change_is_recorded_with_its_round(sit_in_room):
    table = sit_in_room()
    play_to(table, 0)
    play_to(table, 80)
    changes = RatingChange.objects.filter(user=table.users[0]).order_by("pk")
    urls = [each.get_absolute_url() for each in Round.objects.order_by("pk")]
    assert [(each.kind, each.points, each.points_after, each.cause_url) for each in changes] == [
        ("win", 4, 4, urls[0]),
        ("loss", -2, 2, urls[1]),
    ]


def test_an_unrated_table_changes_no_rating(sit_in_room):
    table = sit_in_room(ratings=(100,) * 4, rated=False)
    assert play_to(table, 0).round.phase is Phase.FINISHED
    assert (table.ratings, table.wallets[0]) == ([100] * 4, (5200, 0))


@pytest.mark.slow
def test_planned_rounds_end_with_the_side_further_on_or_a_draw(sit_in_room):
    for second, winner in ((80, 0), (120, None), (160, 1)):
        table = sit_in_room(plan="rounds", rounds=2)
        assert play_to(table, 40).stage == "between_rounds"
        state = play_to(table, second, banker=2)
        assert (state.stage, state.progress.leader) == ("series_over", winner)


def test_the_first_side_to_pass_the_target_wins_and_a_rematch_starts_afresh(sit_in_room):
    table = sit_in_room(plan="target", target=2)
    state = play_to(table, 0)
    assert (state.stage, state.progress.leader, state.net.rating) == ("series_over", 0, 4)
    again = table.deal()
    assert (again.progress.levels, again.net.rating, table.wallets[0]) == ((0, 0), 0, (4600, 500))
    assert again.series_id != state.series_id
