"""Organising and entering, through the real pages."""

import csv
import re
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from common.refusals import NotAllowed
from games.series.terms import Terms
from games.tables import seating
from games.tables.store.lookups import table_of
from games.tournaments.forms.rulings import RULING_FORMS
from games.tournaments.models import Tournament
from games.tournaments.services import entering, organising, rulings
from tests.cast import new_player
from tests.games.tables.sitting import OPEN

FORM = {
    "name": "Club night",
    "entry": "open",
    "starts_at": "2027-01-15T18:00",
    "format": "swiss",
    "stages": 3,
    "most_pairs": 16,
    "decks": 2,
    "plan": "rounds",
    "rounds": 2,
}


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def create(user, **changes):
    client = signed_in(user)
    client.cookies["shengji_zone"] = "Asia/Shanghai"
    return client.post("/tournaments/new/", FORM | changes)


def test_the_start_is_read_and_shown_in_each_players_zone(hold, client):
    page = create(new_player()).url
    assert Tournament.objects.get().starts_at == datetime(2027, 1, 15, 10, tzinfo=UTC)
    client.cookies["shengji_zone"] = "America/New_York"
    assert "2027-01-15 05:00" in client.get(page).text


def test_the_start_stays_where_it_was_when_the_form_is_sent_from_another_zone(hold):
    organiser = new_player()
    page = create(organiser, starts_at="2027-01-15T20:00").url
    first_visit = signed_in(organiser)
    drawn = first_visit.get(f"{page}edit/").text
    sent = dict(re.findall(r'name="(starts_at\w*)" value="([^"]*)"', drawn))
    first_visit.cookies["shengji_zone"] = "America/New_York"
    first_visit.post(f"{page}edit/", FORM | sent | {"about": "Bring tea"})
    tournament = Tournament.objects.get()
    assert tournament.about == "Bring tea"
    assert tournament.starts_at == datetime(2027, 1, 15, 12, tzinfo=UTC)
    assert "2027-01-15 07:00 UTC-5" in first_visit.get(page).text


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"stages": 10}, "16 pairs can play at most 9 stages"),
        ({"format": "duplicate", "most_pairs": 3}, "at least 4 pairs"),
        (
            {"format": "duplicate", "plan": "target", "target": "A"},
            "A duplicate match is by rounds",
        ),
        ({"starts_at": "2020-01-01T10:00"}, "within the coming year"),
        ({"plan": "open"}, "Select a valid choice"),
    ],
)
def test_what_cannot_be_played_is_refused_beforehand(hold, changes, cause):
    assert cause in create(new_player(), **changes).text
    assert not Tournament.objects.exists()


def test_too_small_a_field_holds_up_the_start_until_the_stages_fit(hold, client):
    event = hold("swiss", pairs=2, stages=3)
    with pytest.raises(NotAllowed, match="2 pairs can play at most 1 stage"):
        rulings.start(event.by)
    assert event.start() == []
    assert "waiting for more players" in client.get(f"/tournaments/{event.id}/").text
    organising.edit(event.id, event.organiser, stages=1)
    event.wait()
    assert len(event.live) == 1


@pytest.mark.slow
def test_a_tournament_by_invitation_is_closed_without_its_code(hold):
    event = hold("swiss", rounds=1, is_public=False)
    page, stranger = f"/tournaments/{event.id}/", signed_in(new_player())
    assert stranger.post(f"{page}enter/").status_code == 403
    event.play_out()
    assert [stranger.get(page + each).status_code for each in ("", "results.csv")] == [403, 403]
    assert page not in stranger.get("/tournaments/").text
    assert stranger.get("/api/v1/rounds/").json()["results"] == []
    found = stranger.get("/tournaments/join/", {"code": event.tournament.code.lower()}, follow=True)
    assert stranger.get(found.context["matches"][0].replays[0][1]).status_code == 200


@pytest.mark.slow
def test_only_the_organiser_runs_it(hold):
    event = hold("swiss")
    match, _ = event.start()
    player = event.pairs[0][0]
    paths = ["edit/", "paste/", f"remove/{player.pk}/", f"matches/{match.pk}/correct/"]
    for path in (*paths, *(f"rulings/{kind}/" for kind in RULING_FORMS)):
        path = f"/tournaments/{event.id}/{path}"
        for other in (player, new_player(is_staff=True)):
            assert signed_in(other).post(path, {"reason": "x"}).status_code == 403
        assert Client().post(path).url.startswith("/accounts/login/")
        assert signed_in(event.organiser).post(path).status_code in (200, 302)
    assert not event.tournament.rulings.exists()


@pytest.mark.slow
def test_pairs_come_by_invitation_or_are_made_from_those_left_alone(hold):
    event = hold("knockout", pairs=0)
    ann, bob, cat, dan, eve, fay, gil, hal = players = [new_player() for _ in range(8)]
    for inviter, invited in ((ann, bob), (cat, dan), (eve, fay)):
        signed_in(inviter).post(f"/tournaments/{event.id}/enter/", {"partner": invited.username})
    with pytest.raises(NotAllowed, match="already has a partner"):
        entering.enter(event.id, gil, bob)
    assert "Check in now" in signed_in(bob).get("/lobby/").text
    entering.decline(event.id, dan.pk)
    for alone in (gil, hal):
        entering.enter(event.id, alone)
    for player in set(players) - {fay}:
        entering.check_in(event.id, player)
    entering.leave(event.id, hal.pk)
    event.start()
    assert [pair.players for pair in event.standings.pairs.values()] == [[ann, bob], [cat, eve]]
    assert "no partner was left" in signed_in(gil).get(f"/tournaments/{event.id}/").text


def test_check_in_needs_no_other_seat(hold, sit):
    event, table = hold("swiss", pairs=0), sit(people=2)
    table.deal()
    idle = new_player()
    seating.open_table(Terms(2, OPEN, None), idle.pk)
    entering.name_players(event.id, event.organiser, [(table.users[0], idle)])
    with pytest.raises(NotAllowed, match="another table"):
        entering.check_in(event.id, table.users[0])
    entering.check_in(event.id, idle)
    assert table_of(idle.pk) is None


def test_pasting_adds_the_good_lines_and_keeps_the_bad(hold):
    event, names = hold("swiss", pairs=0), f"{new_player()}、{new_player()}\nNobody，Else"
    post = signed_in(event.organiser).post
    page = f"/tournaments/{event.id}/paste/"
    shown = post(page, {"names": names})
    assert "No registered player is named" in shown.text
    digest = shown.context["preview"].digest
    post(page, {"names": f"{new_player()}、{new_player()}", "add": digest})
    assert not event.tournament.pairs.exists()
    added = post(page, {"names": names, "add": digest})
    assert (event.tournament.pairs.count(), added.context["form"]["names"].value()) == (
        1,
        "Nobody，Else",
    )


@pytest.mark.slow
@pytest.mark.parametrize("format_", ["swiss", "knockout", "duplicate"])
def test_the_results_page_and_its_spreadsheet(hold, client, format_):
    counts = []
    for pairs in (4, 7):
        event = hold(format_, pairs=pairs, rounds=1)
        event.play_out()
        with CaptureQueriesContext(connection) as queries:
            page = client.get(f"/tournaments/{event.id}/")
        counts.append(len(queries))
    assert counts[0] == counts[1]
    unchanged = {"X-Revision": page.context["revision"]}
    assert client.get(f"/tournaments/{event.id}/", headers=unchanged).status_code == 204
    _heading, *rows = csv.reader(
        client.get(f"/tournaments/{event.id}/results.csv").getvalue().decode().split("\r\n")
    )
    standings = event.standings
    assert [row[:3] for row in rows if row] == [
        [str(rank), str(standings.pairs[pair].seed), standings.pairs[pair].players[0].username]
        for pair, rank in standings.ranks.items()
    ]


def results(client, event):
    text = (
        client.get(f"/tournaments/{event.id}/results.csv")
        .getvalue()
        .decode()
        .removeprefix("\ufeff")
    )
    rows = csv.DictReader(text.splitlines(), quoting=csv.QUOTE_NONNUMERIC)
    return {row["No."]: row for row in rows}


@pytest.mark.slow
def test_the_csv_of_a_swiss_gives_each_match_from_both_sides(hold, client):
    event = hold("swiss", pairs=5, stages=2, rounds=1)
    event.play_out()
    rows = results(client, event)
    for number, row in rows.items():
        difference = 0
        for stage in ("Stage 1 · ", "Stage 2 · "):
            if row[stage + "Result"] != "Bye":
                rival = rows[row[stage + "Opponents' no."]]
                assert rival[stage + "Opponents' no."] == number
                assert rival[stage + "Levels gained"] == row[stage + "Levels conceded"]
                difference += row[stage + "Levels gained"] - row[stage + "Levels conceded"]
        assert difference == row["Level difference"]
    assert len(rows) == 5


@pytest.mark.slow
def test_the_csv_of_a_duplicate_adds_up_to_its_percentages(hold, client):
    event = hold("duplicate", pairs=6, stages=1, rounds=2)
    event.play_out()
    rows = results(client, event)
    for row in rows.values():
        score, top = (
            sum(row[f"Board 1.{board} · {part}"] for board in (1, 2))
            for part in ("Score", "Out of")
        )
        assert row["Percentage"] == f"{100 * score / top:.1f}%"
        rival = rows[row["Board 1.1 · Opponents' no."]]
        assert {row["Board 1.1 · Side"], rival["Board 1.1 · Side"]} == {
            "Attackers",
            "Banker's side",
        }
    assert len(rows) == 6


@pytest.mark.slow
def test_each_button_pressed_twice_does_its_job_once(hold):
    event = hold("swiss")
    page, organiser = f"/tournaments/{event.id}/", signed_in(event.organiser)
    host, invited, one, other = (new_player() for _ in range(4))

    def twice(client, path, **form):
        for _ in range(2):
            assert "message-error" not in client.post(page + path, form, follow=True).text
        return event.tournament.pairs.count(), event.tournament.competitors.count()

    assert twice(signed_in(invited), "enter/") == (4, 9)
    assert twice(signed_in(host), "enter/", partner=invited.username) == (5, 10)
    assert twice(signed_in(invited), "decline/") == (4, 10)
    names = f"{one}, {other}"
    digest = organiser.post(f"{page}paste/", {"names": names}).context["preview"].digest
    assert twice(organiser, "paste/", names=names, add=digest) == (5, 12)
    twice(organiser, "rulings/start/", token="0" * 32)
    assert event.tournament.stage == 1
