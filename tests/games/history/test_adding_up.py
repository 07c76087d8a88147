"""A player's history adds up, and says of each round what happened to them."""

import csv
import io
import zoneinfo
from random import Random

import pytest

from accounts.models import User
from accounts.services.ratings import rating_of
from common import time_zones
from economy.ledger import wallet_of
from games.series.models import Round
from games.series.reversals import reverse_round
from games.tables import services
from games.tables.engine.commands import Void
from games.tables.engine.state import Stage
from games.tables.models import Announcement
from tests.cast import leave_with, new_player
from tests.games.history.views.test_pages import as_seen_by, text_of
from tests.games.series.results import deal_for, play_to


def history_rows(user, **query):
    text = as_seen_by(user).get(f"/players/{user.pk}/rounds.csv", query).getvalue()
    return list(csv.DictReader(io.StringIO(text.decode("utf-8-sig"))))


def play_a_series(table, chance):
    """Rounds with any result, until it ends in any way."""
    while table.state.stage is not Stage.SERIES_OVER:
        last = chance.choice(["", "S3", "S3 S3"])
        moves = deal_for(table, chance.choice([0, 40, 80, 120]), kitty="DK", last=last)
        for cards in moves[: chance.choice([None, None, None, 2, -1])]:
            table.move(cards)
        state = table.state
        if state.stage is Stage.ROUND and chance.random() < 0.3:
            services.submit(state, None, Void(state.round_id))
        elif state.stage is Stage.ROUND or chance.random() < 0.3:
            table.escape(chance.randrange(4))
            return


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_history_adds_up_to_the_rating_and_to_the_coins_from_play(sit_in_room, seed):
    chance = Random(seed)
    for _series in range(4):
        table = sit_in_room(plan="rounds", rounds=3, stake=chance.choice([0, 100]))
        play_a_series(table, chance)
        spent = dict.fromkeys(table.users, 0)
        if chance.random() < 0.5:
            # A winner who has spent their coins cannot give them all back.
            spender = chance.choice(table.users)
            spent[spender] = wallet_of(spender.pk).available - 30
            leave_with(spender, 30)
            rounds = Round.objects.filter(players__user=spender).order_by("pk")
            reverse_round(chance.choice(rounds))
        for user in table.users:
            rows = history_rows(user)
            assert sum(int(row["Rating"]) for row in rows) == rating_of(user.pk)
            from_play = wallet_of(user.pk).total - 5000 + spent[user]
            assert sum(int(row["Coins"]) for row in rows) == from_play


def test_a_penalty_between_rounds_is_on_its_rounds_line(sit_in_room):
    table = sit_in_room(plan="rounds", rounds=4)
    play_to(table, 40)
    table.escape(0)
    (row,) = history_rows(table.users[0])
    assert (row["Result"], row["Rating"]) == ("Won, then escaped", "-4")


def test_a_round_that_an_escape_ended_names_who_left(sit_in_room):
    table = sit_in_room()
    state = table.deal()
    table.escape(1)
    client, words = as_seen_by(table.users[0]), f"{table.users[1]} escaped"
    assert history_rows(table.users[0])[0]["Result"] == words
    for path in (f"/series/{state.series_id}/", f"/rounds/{state.round_id}/replay/"):
        assert words in client.get(path).text


@pytest.mark.slow
def test_a_game_against_bots_is_listed_and_found_as_one(sit):
    alone, friends = sit(people=1), sit(people=3)
    state, user = alone.play_round(), alone.users[0]
    friends.play_round()
    assert [history_rows(each.users[0])[0]["Room"] for each in (alone, friends)] == [
        "Practice with bots",
        "Private table",
    ]
    for path in (f"/series/{state.series_id}/", f"/rounds/{state.round_id}/"):
        assert "Practice with bots" in text_of(as_seen_by(user).get(path))
    assert [len(history_rows(user, room=room)) for room in ("bots", "private")] == [1, 0]
    names = ["bot", "Mochi (bot)", "电脑", "年糕（电脑）", "年糕", "Dumpling", "Player"]
    assert [len(history_rows(user, partner=name)) for name in names] == [1, 1, 1, 1, 1, 0, 0]
    assert history_rows(friends.users[0], partner="bot") == []


@pytest.mark.slow
def test_a_name_that_a_spreadsheet_would_convert_stays_text(sit):
    table = sit()
    play_to(table, 40)

    def written(name):
        User.objects.filter(pk=table.users[2].pk).update(nickname=name)
        return history_rows(table.users[0])[0]["Partner"]

    converted = [
        "007",
        "1-2",
        "1e5",
        "1.50",
        "３／４",
        "Mar 1",
        "1月2日",
        "5%",
        "TRUE",
        "9 am",
        "#N/A",
    ]
    assert [written(name) for name in converted] == [f"'{name}" for name in converted]
    plain = ["Player 1", "3rd Uncle", "May", "游客 1234", "老6"]
    assert [written(name) for name in plain] == plain


def test_a_private_round_offers_signing_in_exactly_as_one_that_does_not_exist(sit, client):
    round_id = sit(people=1).play_round().round_id
    private, missing = (client.get(f"/rounds/{each}/") for each in (round_id, round_id + 1))
    assert (private.status_code, text_of(private)) == (404, text_of(missing))
    assert f'href="/accounts/login/?next=/rounds/{round_id}/"' in private.text
    assert "Sign in" not in as_seen_by(new_player()).get(f"/rounds/{round_id}/").text


def test_the_replay_shows_announcements(sit):
    table = sit(people=1)
    round_id = table.play_round().round_id
    Announcement.objects.create(text_en="Club night")
    assert "Club night" in as_seen_by(table.users[0]).get(f"/rounds/{round_id}/replay/").text


def test_the_zones_that_browsers_report_are_known_on_a_system_that_has_none():
    zoneinfo.reset_tzpath([])
    try:
        known = time_zones.known_zones.__wrapped__()
    finally:
        zoneinfo.reset_tzpath()
    assert {"Asia/Calcutta", "Asia/Saigon", "Europe/Kiev"} <= known
