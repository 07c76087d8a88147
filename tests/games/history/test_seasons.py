"""The leaders of a week and of a season."""

from datetime import timedelta

import pytest
from django.test import Client

from accounts.models import Club
from games.history.models import Season
from shengji import personal_data
from tests.cast import export_of, new_player
from tests.games.series.results import play_to
from tests.games.tournaments.events import Event, short_hands
from tests.shengji.console.staff import do


def board(period, kind="rating"):
    page = Client().get(f"/leaderboards/{kind}/", {"period": period})
    return {each.user.pk: each.score for each in page.context["board"].places}


def by_user(table, scores):
    return {user.pk: score for user, score in zip(table.users, scores, strict=True)}


@pytest.fixture
def table(sit_in_room):
    """One round has been played, by people who had ratings before."""
    table = sit_in_room(ratings=(100, 100, 100, 100), plan="rounds")
    play_to(table, 120)
    return table


@pytest.mark.slow
def test_a_period_ranks_by_what_was_won_at_the_table(table):
    won = by_user(table, [rating - 100 for rating in table.ratings])
    coins = by_user(table, [sum(wallet) - 5000 for wallet in table.wallets])
    for kind in ("rating", "coins"):
        do(f"accounts/user/{new_player().pk}/adjust-{kind}", change=999)
    assert board("week") == board("season") == won
    assert board("week", "coins") == board("season", "coins") == coins
    assert all(won.values())


def test_a_week_begins_on_monday_in_the_sites_zone(table, frozen_time):
    frozen_time.shift(timedelta(days=2, hours=8))  # 16:00 on Sunday, UTC
    assert board("week")
    Club.objects.create(pk=1, time_zone="Asia/Shanghai")
    assert (board("week"), len(board("season"))) == ({}, 4)


def test_a_penalty_counts_once_and_a_reversed_round_not_at_all(table):
    round_id = table.state.round_id
    table.escape(1)
    assert board("season") == by_user(table, [rating - 100 for rating in table.ratings])
    do(f"series/round/{round_id}/reverse")
    assert set(board("season").values()) <= {0}


@pytest.mark.slow
def test_closing_keeps_the_table_marks_the_winners_and_takes_nothing_away(table, frozen_time):
    before, books = board("season"), (table.ratings, table.wallets)
    for _ in range(2):
        do("close-season", "secretary", number=1, name="Spring", next_name="Summer")
    assert [str(each) for each in Season.objects.order_by("number")] == ["Spring", "Summer"]
    assert (board("season"), (table.ratings, table.wallets)) == ({}, books)
    frozen_time.shift(1)
    play_to(table, 0)
    assert board(1) == before != board("season") == board(2)
    for user in table.users:
        assert ("Spring" in Client().get(user.get_absolute_url()).text) == (before[user.pk] > 0)
        assert [each["season"] for each in export_of(user)["seasons"]] == [1, 1]
    places = Client().get("/api/v1/leaderboards/rating/?period=1").json()
    assert [each["rank"] for each in places] == [1, 1, 3, 3]


@pytest.mark.slow
def test_a_kept_table_names_no_deleted_player_and_lists_no_unranked_one(table):
    gone, unranked, *_others = table.users
    do("close-season", number=1)
    do(f"tables/table/{table.table.pk}/close")
    name = gone.username
    assert personal_data.delete(gone)
    do(f"accounts/user/{unranked.pk}/unrank")
    assert f">{name}<" not in Client().get("/leaderboards/rating/?period=1").text
    assert set(board(1)) == {user.pk for user in table.users} - {unranked.pk}


@pytest.mark.parametrize("period", ["2", "0", "month", "²", "9" * 30])
def test_a_period_that_there_is_not_is_not_found(db, client, period):
    for start in ("", "/api/v1"):
        assert client.get(f"{start}/leaderboards/coins/", {"period": period}).status_code == 404


def test_a_season_does_not_close_on_results_that_are_still_secret(db, frozen_time):
    with short_hands():
        event = Event(frozen_time, "duplicate", stages=1, rated=True)
        quick, _slow = event.start()
        event.play_round(quick)
    assert "in the middle of a board" in do("close-season", number=1).text
    assert not Season.objects.exists()
