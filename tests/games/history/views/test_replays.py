import csv
import io
import json
import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games.history.charts import chart_of
from games.rules.record import read_record
from games.rules.state import Phase
from games.series.models import Escape, Round
from tests.cast import new_player
from tests.games.history.views.test_pages import as_seen_by, text_of
from tests.games.series.results import play_to

ROUND_ROUTES = [
    "/rounds/{}/replay/",
    "/rounds/{}/record.txt",
    "/api/v1/rounds/{}/",
    "/api/v1/rounds/{}/record/",
]


def script_of(response):
    return json.loads(re.search(r'<script id="script"[^>]*>(.*?)</script>', response.text)[1])


@pytest.mark.slow
@pytest.mark.parametrize("rounds", [5, pytest.param(200, marks=pytest.mark.full)])
def test_the_replay_and_the_record_give_the_stored_result(sit, client, rounds):
    tables = [sit(people=1, decks=decks) for decks in (2, 3, 4)]
    for number in range(rounds):
        table = tables[number % 3]
        client.force_login(table.users[0])
        stored = Round.objects.get(pk=table.play_round().round_id)
        assert (
            read_record(client.get(f"/rounds/{stored.pk}/record.txt").content).score == stored.score
        )
        frames = script_of(client.get(f"/rounds/{stored.pk}/replay/"))["frames"]
        result, score = frames[-1]["round"]["result"], stored.score
        assert (result["captured"], result["winner"], result["levels"]) == (
            score.captured, score.outcome.winner, score.outcome.levels
        )  # fmt: skip
        assert len(" ".join(frames[0]["hands"][1].values()).split()) == 13 * stored.series.decks - (
            stored.series.decks == 2
        )
        assert frames[-1]["hands"] == [{}] * 4


@pytest.mark.slow
def test_nothing_gives_a_card_or_the_seed_of_an_unfinished_round(sit_in_room):
    table = sit_in_room()
    play_to(table, 40)
    table.deal()
    state = table.play_until(Phase.PLAYING)
    user, live = table.users[0], Round.objects.get(status="live")
    lists = [
        f"/rounds/{live.pk}/",
        f"/series/{live.series_id}/",
        *(f"/players/{user.pk}/{page}" for page in ("", "rounds/", "rounds.csv")),
        *(
            f"/api/v1/{page}/"
            for page in ("rounds", "series", f"series/{live.series_id}", "me/statement")
        ),
        "/wallet/statement.csv",
        "/accounts/export/",
    ]
    staff = new_player(is_staff=True, is_superuser=True)
    for client in (as_seen_by(user), as_seen_by(staff), Client()):
        for route in ROUND_ROUTES:
            assert client.get(route.format(live.pk), {"key": live.share_key}).status_code == 404
        for path in lists:
            text = client.get(path).getvalue().decode()
            assert state.round.deal.seed not in text
            assert not re.search(r"\b[SHCD][2-9TJQKA] [SHCD][2-9TJQKA]\b", text)


@pytest.mark.slow
def test_a_private_round_is_for_its_players_and_those_with_its_link(sit, client):
    table = sit(people=1)
    User.objects.filter(pk=table.users[0].pk).update(is_guest=False)
    first, second = (Round.objects.get(pk=table.play_round().round_id) for _ in range(2))
    player, stranger = as_seen_by(table.users[0]), as_seen_by(new_player())
    assert f"?key={first.share_key}" in player.get(first.get_absolute_url()).text
    for route in [*ROUND_ROUTES, "/rounds/{}/"]:
        path = route.format(first.pk)
        keys = ("", "é", second.share_key, first.share_key)
        assert [stranger.get(path, {"key": key}).status_code for key in keys] == [
            404,
            404,
            404,
            200,
        ]
        assert player.get(path).status_code == 200
    for path in (f"/series/{first.series_id}/", f"/api/v1/series/{first.series_id}/"):
        assert (stranger.get(path).status_code, player.get(path).status_code) == (404, 200)
    own = table.users[0].get_absolute_url()
    for path in (own, f"{own}rounds/", f"{own}rounds.csv"):
        assert [
            "Practice with bots" in each.get(path).getvalue().decode().split("</form>")[-1]
            for each in (stranger, player)
        ] == [False, True]
    assert [len(each.get("/api/v1/rounds/").json()["results"]) for each in (stranger, player)] == [
        0,
        2,
    ]


def test_an_escaped_round_replays_as_far_as_it_went(sit_in_room, client):
    table = sit_in_room()
    table.deal()
    table.play_until(Phase.PLAYING)
    round_id = table.escape(0).round_id
    assert (
        script_of(client.get(f"/rounds/{round_id}/replay/"))["ending"]
        == f"Broken off: {Escape.objects.get().user} escaped."
    )
    assert read_record(client.get(f"/rounds/{round_id}/record.txt").content).phase is Phase.PLAYING


@pytest.mark.slow
def test_history_is_filtered_and_paged(sit_in_room, client, monkeypatch):
    table = sit_in_room()
    ids = [play_to(table, points).round_id for points in (0, 80)]
    table.wait(86400)
    ids.append(play_to(table, 0).round_id)
    table.deal()
    ids.append(table.escape(0).round_id)
    path = f"{table.users[0].get_absolute_url()}rounds/"

    def found(**query):
        return [
            ids.index(int(each))
            for each in re.findall(r'href="/rounds/(\d+)/', client.get(path, query).text)
        ]

    assert [found(result=each) for each in ("won", "lost", "escaped")] == [[2, 0], [1], [3]]
    assert (found(until="2027-01-15"), found(since="2027-01-16")) == ([1, 0], [3, 2])
    assert (found(room="private"), found(decks=3), found(partner="nobody")) == (
        [],
        [],
        [],
    )
    assert len(found(room=table.room.pk, decks=2, partner=table.users[2].username.upper())) == 4
    assert "Enter a valid date" in client.get(path, {"since": "soon"}).text
    monkeypatch.setattr("games.history.views.player_rounds.ROWS_A_PAGE", 3)
    assert (found(), found(before=ids[1]), found(before="9" * 30)) == ([3, 2, 1], [0], [3, 2, 1])
    assert f"before={ids[1]}" in client.get(path).text


def test_a_series_page_has_its_sheet_and_levels(sit_in_room, client):
    table = sit_in_room(plan="rounds", rounds=2)
    play_to(table, 0)
    page = client.get(f"/series/{play_to(table, 120, banker=2).series_id}/")
    one, _, other, _ = (user.username for user in table.users)
    assert f"Won by {one} and {other}" in text_of(page)
    assert "Attackers: 120 points. The attackers take the bank and go up 1 level. 5 : 3" in text_of(
        page
    )
    assert 'points="0.0,100.0 50.0,0.0 100.0,0.0"' in page.text


def test_a_chart_has_round_marks_around_its_values():
    assert chart_of([[4900, 5620]]).marks == ["5,800", "5,600", "5,400", "5,200", "5,000", "4,800"]
    assert chart_of([[-3, -3]])[:2] == (["0.0,100.0 100.0,100.0"], ["-2", "-3"])


def test_spreadsheets_keep_chinese_and_run_no_formula(sit, sit_in_room):
    table = sit()
    User.objects.filter(pk=table.users[2].pk).update(nickname='＝1+1,"王"')
    play_to(table, 80)
    content = as_seen_by(table.users[0]).get(f"/players/{table.users[0].pk}/rounds.csv").getvalue()
    assert content.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))[1][4] == '\'＝1+1,"王"'

    table = sit_in_room()
    play_to(table, 80)
    response = as_seen_by(table.users[0]).get(
        "/wallet/statement.csv", headers={"Accept-Language": "zh"}
    )
    assert re.search(r'"输局",\d+,0,-100,4500', response.getvalue().decode())


@pytest.mark.slow
def test_each_list_makes_a_fixed_number_of_queries(sit_in_room):
    table = sit_in_room()
    series_id = play_to(table, 0).series_id
    client, own = as_seen_by(table.users[0]), table.users[0].get_absolute_url()
    paths = [
        *(own + page for page in ("", "rounds/", "rounds.csv")),
        *(
            f"/{page}/"
            for page in (
                "wallet",
                "lobby",
                "leaderboards/rating",
                "leaderboards/coins",
                f"series/{series_id}",
            )
        ),
        *(
            f"/api/v1/{page}/"
            for page in (
                "players",
                "rooms",
                "series",
                "rounds",
                "leaderboards/coins",
                "me/statement",
            )
        ),
    ]

    def read(path):
        response = client.get(path)
        response.getvalue()
        return response.status_code

    def counts():
        with CaptureQueriesContext(connection) as queries:
            return {path: (read(path), len(queries)) for path in paths}

    before = counts()
    for each in (table, table, sit_in_room(), sit_in_room()):
        play_to(each, 80)
    assert counts() == before
