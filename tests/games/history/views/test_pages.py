import re

import pytest
from django.test import Client
from django.utils.html import strip_tags

from games.history.leaders import all_time
from games.rules.state import Phase
from games.series.models import Round
from games.tables.engine.commands import Leave
from tests.cast import new_player
from tests.games.series.results import play_to


def text_of(response):
    return " ".join(strip_tags(response.text).split())


def as_seen_by(user):
    client = Client()
    client.force_login(user)
    return client


def test_a_rounds_page_shows_the_arithmetic(sit_in_room, client):
    table = sit_in_room(ratings=(100,) * 4)
    play_to(table, 20, kitty="S5", last="S3 S3 S4 S4")
    text = text_of(client.get(Round.objects.get().get_absolute_url()))
    assert "tricks20 Kitty taken5 × 16 Attackers' points100" in text
    assert "base 2 × K 2 ± 4 Coins: stake 100 × K 2 × kitty 16 (capped at × 5) ± 500" in text
    assert f"{table.users[1].username} Won +4 +500" in text


def test_an_escape_is_shown_as_such(sit_in_room, client):
    table = sit_in_room()
    table.deal()
    table.escape(0)
    text = text_of(client.get(Round.objects.get().get_absolute_url()))
    assert "escaped during this round. It is a draw for the others." in text
    assert "Rating −8 (8 × K 1) Coins −100 (stake × K 1, to the house)" in text


def test_a_live_round_shows_only_its_stakes_and_only_to_its_players(sit_in_room, client):
    table = sit_in_room()
    seed = table.deal().round.deal.seed
    url = Round.objects.get().get_absolute_url()
    page = as_seen_by(table.users[0]).get(url).text
    assert ("500 coins are frozen" in page, seed in page) == (True, False)
    assert client.get(url).status_code == 404


def test_a_private_tables_round_is_open_only_to_its_players(sit):
    table = sit(people=1)
    table.play_round()
    url = Round.objects.get().get_absolute_url()
    viewers = (as_seen_by(table.users[0]), as_seen_by(new_player()), Client())
    assert [each.get(url).status_code for each in viewers] == [200, 404, 404]


def test_a_profile_has_rating_title_and_changes(sit_in_room, client):
    table = sit_in_room(ratings=(98, 0, 0, 0))
    play_to(table, 40)
    text = text_of(client.get(table.users[0].get_absolute_url()))
    assert "Regular" in text
    assert (
        "Rating 100 Adept at 200 Coins5,100 Rounds played1 Win rate100% Kitties taken0 / 0" in text
    )


def test_leaderboards_share_ranks_and_show_my_own_place(sit_in_room, monkeypatch):
    monkeypatch.setattr(all_time, "PLACES_SHOWN", 2)
    table = sit_in_room(ratings=(5, 9, 1, 0))
    play_to(table, 40)
    new_player("never played", coins=9000)
    me = as_seen_by(table.users[3])

    def places(board):
        text = text_of(me.get(f"/leaderboards/{board}/"))
        return re.findall(r"(\d) Player \d+ Newcomer (\S+)", text)

    assert places("rating") == [("1", "7"), ("1", "7"), ("4", "−2")]
    assert places("coins") == [("1", "5,100"), ("1", "5,100"), ("3", "4,900")]


@pytest.mark.slow
def test_a_round_that_a_bot_finished_is_no_result_of_the_leavers(sit):
    table = sit(people=2)
    table.deal()
    table.ask(1, Leave())
    table.play_until(Phase.FINISHED)
    text = text_of(as_seen_by(table.users[1]).get(table.users[1].get_absolute_url()))
    assert ("Rounds played0" in text, "Left early" in text) == (True, True)
    page = text_of(as_seen_by(table.users[1]).get(f"/rounds/{table.state.round_id}/"))
    assert re.search(r"Player 1\s*(Banker)?\s*Left early", page)


@pytest.mark.parametrize("page", ["", "rounds/", "rounds.csv"])
def test_a_guests_pages_are_theirs_alone(sit, client, page):
    guest, other, *_ = sit().users
    for viewer, status in ((guest, 200), (other, 404)):
        client.force_login(viewer)
        assert client.get(guest.get_absolute_url() + page).status_code == status
