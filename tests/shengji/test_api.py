import re
import subprocess

import pytest
from django.core.cache import caches
from django.core.management import call_command
from django.test import Client

from accounts.auth.api_tokens import issue_token
from accounts.services.users import create_guest
from shengji.api.policies import Throttle
from tests.cast import new_player
from tests.games.history.views.test_pages import as_seen_by
from tests.games.series.results import play_to
from tests.servers import BIN


@pytest.fixture(autouse=True)
def _unthrottled():
    caches["memory"].clear()


def test_public_rounds_are_paged_and_filtered_without_signing_in(sit_in_room, client):
    table = sit_in_room()
    ids = [play_to(table, points).round_id for points in (0, 85, 40)]
    first = client.get("/api/v1/rounds/", {"limit": 2, "player": table.users[1].pk}).json()
    pages = [first["results"], client.get(first["next"]).json()["results"]]
    assert [[each["id"] for each in page] for page in pages] == [[ids[2], ids[1]], [ids[0]]]
    assert client.get("/api/v1/rounds/", {"decks": 3}).json()["results"] == []

    whole = client.get(f"/api/v1/rounds/{ids[1]}/").json()
    assert (whole["result"]["captured"], whole["result"]["winner"]) == (85, "attackers")
    assert {each["seat"]: each["coins"] for each in whole["players"]} == {
        0: -100,
        1: 100,
        2: -100,
        3: 100,
    }
    assert whole["moves"]["tricks"][1]["plays"][0] == {"seat": 1, "cards": "HA", "attempt": ""}


def test_players_and_rooms(db, client):
    user, guest = new_player("王", rating=400, email="w@club.test"), create_guest()
    (player,) = client.get("/api/v1/players/").json()["results"]
    assert player | {"joined_at": ""} == {
        "id": user.pk,
        "name": "王",
        "rating": 400,
        "title": "Expert",
        "joined_at": "",
    }
    assert client.get(f"/api/v1/players/{guest.pk}/").status_code == 404
    room = client.get("/api/v1/rooms/").json()["results"][-2]
    assert (room["name"], room["terms"]["plan"]) == (
        "Rated series",
        {"kind": "rounds", "rounds": 4},
    )


def test_a_token_opens_its_owners_wallet_until_it_is_revoked(db, client):
    owner, _other = as_seen_by(new_player(coins=77)), new_player()
    page = owner.post("/accounts/tokens/", {"label": "script"}, follow=True).text
    headers = {"Authorization": "Bearer " + re.search(r"sj_[\w-]+", page)[0]}
    assert client.get("/api/v1/me/wallet/", headers=headers).json() == {
        "available": 77,
        "frozen": 0,
    }
    (line,) = client.get("/api/v1/me/statement/", headers=headers).json()["results"]
    assert line["after"] == {"available": 77, "frozen": 0}
    assert "sj_" not in owner.get("/accounts/tokens/").text

    revoke = {"revoke": re.search(r'name="revoke" value="(\d+)', page)[1]}
    as_seen_by(_other).post("/accounts/tokens/", revoke)
    assert client.get("/api/v1/me/wallet/", headers=headers).status_code == 200
    owner.post("/accounts/tokens/", revoke)
    assert client.get("/api/v1/me/wallet/", headers=headers).status_code == 401


def test_the_referee(db, client):
    question = {"op": "shape", "decks": 2, "level": "2", "trump": "S", "lead": "H5 H5 H4 H4"}
    answer = client.post("/api/v1/referee/", question, content_type="application/json")
    assert answer.json() == {"units": [[2, 2]]}


@pytest.mark.parametrize(
    ("request_", "status", "code"),
    [
        ("get nowhere/", 404, "not_found"),
        ("get rounds/1/", 404, "not_found"),
        ("get rounds/?cursor=cD14", 404, "not_found"),
        ("get rounds/?cursor=cD0=", 404, "not_found"),
        ("get rounds/?player=" + "9" * 25, 400, "invalid"),
        ("get rounds/?since=soon", 400, "invalid"),
        ("get me/wallet/", 401, "not_authenticated"),
        ("delete rooms/1/", 405, "method_not_allowed"),
        ("post referee/", 400, "bad_question"),
    ],
)
def test_errors_have_one_format(db, client, request_, status, code):
    method, path = request_.split()
    response = getattr(client, method)(f"/api/v1/{path}")
    error = response.json()["error"]
    assert (response.status_code, error["code"], type(error["message"])) == (status, code, str)


def test_the_throttle_ignores_a_forwarded_address(db, monkeypatch):
    monkeypatch.setattr(Throttle, "THROTTLE_RATES", {"user": "2/minute"})
    *_, last = (
        Client(headers={"X-Forwarded-For": f"127.0.0.{n}"}).get("/api/v1/rooms/") for n in range(3)
    )
    assert (last.json()["error"]["code"], "Retry-After" in last) == ("throttled", True)


@pytest.mark.parametrize("authorization", ["Bearer sj_unknown", "Bearer two words", ""])
def test_requests_that_are_not_let_in_are_throttled_too(db, client, monkeypatch, authorization):
    monkeypatch.setattr(Throttle, "THROTTLE_RATES", {"user": "2/minute"})
    token = issue_token(new_player(), "Mine")
    answers = [
        client.get("/api/v1/me/wallet/", headers={"Authorization": each})
        for each in (*[authorization] * 3, f"Bearer {token}")
    ]
    assert [each.status_code for each in answers] == [401, 401, 429, 200]


def test_the_referee_reads_utf_16(db, client):
    question = '{"op": "shape", "decks": 2, "level": "2", "trump": "S", "lead": "H3 H3"}'
    body = question.encode("utf-16")
    answer = client.generic("POST", "/api/v1/referee/", body, "application/json")
    assert answer.json() == {"units": [[2, 1]]}


def test_the_schema_is_valid(db, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yml")
    assert "/api/v1/rounds/{id}/record/" in (tmp_path / "schema.yml").read_text()


def test_demo_and_replay_from_the_command_line(new_site):
    assert new_site.run("demo", "--rounds", "2").returncode == 0
    assert "has rounds already" in new_site.run("demo").stderr
    assert "Transfers: 32." in new_site.run("audit").stdout
    code = (
        "from games.history.rounds.round_history import RoundHistory\n"
        "print(RoundHistory(Round.objects.last()).record())"
    )
    record = new_site.directory / "round.txt"
    record.write_text(text := new_site.python(code))
    assert "Demo 演示" in text
    assert f"闲家得分: {text.split()[-3]}\n" in new_site.run("replay", record).stdout

    record.write_text(text + " " * 10_000_000)
    refused = new_site.run("replay", record)
    assert (refused.returncode, refused.stderr) == (1, f"{record}: a record has at most 256 kB\n")


@pytest.mark.full
def test_schemathesis_finds_no_server_error_or_mismatch(new_site):
    new_site.run("demo", "--rounds", "8").check_returncode()
    token = new_site.python(
        "from accounts.auth.api_tokens import issue_token\n"
        "print(issue_token(User.objects.first(), 'test'))"
    )
    new_site.serve()
    kinds = ("status_code", "content_type", "response_schema")
    checks = ",".join(["not_a_server_error", *(f"{kind}_conformance" for kind in kinds)])
    options = [
        "--checks",
        checks,
        "--seed",
        "1",
        "-n",
        "60",
        "-H",
        f"Authorization: Bearer {token}",
    ]
    command = [BIN / "schemathesis", "run", f"{new_site.url}/api/v1/schema/", *options]
    done = subprocess.run(command, capture_output=True, text=True, cwd=new_site.directory)
    print(done.stdout[-6000:])
    assert done.returncode == 0
