"""Today's deal: once for each player, ranked, and closed to whoever has yet to finish it."""

import os
import subprocess
import sys
from datetime import date, datetime, timedelta
from functools import partial
from zoneinfo import ZoneInfo

import pytest
from django.test import Client

from accounts.models import Club
from accounts.services.club import site_today
from accounts.services.users import create_guest
from games.bots import club, daily, novice
from games.daily import services
from games.daily.models import Attempt, Deal
from games.daily.ranking import streak_of
from games.history.models import Review
from games.rules.refusals import Refused
from games.series.access import open_rounds, rounds_open_to_staff
from games.series.models import Results, Round, Tally
from games.tables import services as tables
from games.tables.engine.commands import AskToTakeBack, Leave, SetAuto, Sit, Void
from games.tables.store.lookups import table_of
from shengji import personal_data
from shengji.console.totals import current_totals
from tests.cast import PASSWORD, export_of, new_player
from tests.games.daily.sitting import DailySitting, an_opening
from tests.games.live.in_process import run_on_fake_clock
from tests.games.rules.notation import seed
from tests.shengji.console.staff import client_of, do, new_staff

DAY = 24 * 3600


@pytest.fixture
def enter(db, frozen_time):
    return lambda user=None, *path, **fields: DailySitting(
        frozen_time, user or new_player(), *path, **fields
    )


def ranking(client=None, **query):
    return (client or Client()).get("/api/v1/daily/", query).json()


def names_in(board):
    return [(each["rank"], each["player"]["name"]) for each in board["ranking"]]


@pytest.mark.slow
def test_care_wins_the_chosen_deal_and_carelessness_does_not():
    opening = an_opening()
    careful = daily.result_with(opening, club.choose)
    careless = [daily.result_with(opening, partial(daily._careless, n)) for n in range(10, 20)]
    assert careful.winners == (0, 2)
    assert sum(1 in each.winners for each in careless) > 5


@pytest.mark.slow
def test_the_same_moves_share_a_rank_and_better_play_ranks_higher(enter):
    ann, bo, cy = (enter(new_player(name)) for name in ("Ann", "Bo", "Cy"))
    careless = partial(daily._careless, 0)
    ends = [ann.finish(careless), bo.finish(club.choose), cy.finish(club.choose)]
    assert ends[1].round == ends[2].round
    board = ranking(ann.client)
    assert names_in(board) == [(1, "Bo"), (1, "Cy"), (3, "Ann")]
    assert [each["points"] for each in board["ranking"]] == [
        end.round.score.captured for end in (*ends[1:], ends[0])
    ]
    assert "You are no. 3 of 3." in ann.client.get("/daily/", HTTP_ACCEPT_LANGUAGE="en").text
    assert (Tally.objects.count(), Results.objects.count()) == (0, 0)


@pytest.mark.slow
def test_other_processes_give_the_same_deal_and_the_same_answers():
    code = (
        "from games.bots import daily, novice; import sys;"
        "print(daily.result_with(daily.choose_opening(sys.argv[1:]), novice.choose))"
    )
    command = [sys.executable, "-c", code, *map(seed, range(24))]
    runs = [
        subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | {"PYTHONHASHSEED": n})
        for n in "12"
    ]
    here = str(daily.result_with(an_opening(), novice.choose))
    assert [run.communicate()[0].decode().strip() for run in runs] == [here] * 2


@pytest.mark.slow
def test_it_is_played_once_and_a_second_press_leads_to_the_same_table(enter):
    ann = enter()
    assert ann.response.url == ann.enter().url
    ann.finish()
    assert ann.enter().url == "/daily/"
    assert Round.objects.count() == 1


@pytest.mark.slow
@pytest.mark.parametrize("how", ["left", "voided", "idle"])
def test_a_round_that_is_broken_off_goes_on_from_its_last_move(enter, how):
    ann = enter()
    before = ann.play(5)
    if how == "left":
        ann.ask(0, Leave())
    elif how == "voided":
        tables.submit(before, None, Void(before.round_id))
    else:
        ann.seeds = iter([1])
        ann.tick()
        ann.time.shift(-DAY)
    assert ann.client.get(f"/rounds/{before.round_id}/replay/").status_code == 404
    ann.enter()
    assert ann.state.round == before.round
    assert ann.finish().round.score == daily.result_with(an_opening(), novice.choose)
    assert ranking()["players"] == 1


@pytest.mark.slow
def test_there_is_no_hint_and_no_auto_play_but_practice_has_both(enter, frozen_time):
    ann = enter()

    async def ask_for_a_hint(process, _database):
        socket, session = await process.join(ann, ann.users[0])
        await socket.until(lambda view: view["round"]["to_move"] == 0)
        await process.hub.hints(session, socket.user_id, session.state.turn)

    with pytest.raises(Refused, match="no_help"):
        ann.ask(0, SetAuto(on=True))
    with pytest.raises(Refused, match="no_help"):
        run_on_fake_clock(frozen_time, ask_for_a_hint)
    frozen_time.shift(60)
    ann.finish()
    ann.enter(f"/daily/{site_today()}/practise/")
    run_on_fake_clock(frozen_time, ask_for_a_hint)
    assert ann.ask(0, SetAuto(on=True)).occupant(0).auto


def routes_to(round_):
    key, start = f"?key={round_.share_key}", f"/rounds/{round_.pk}/"
    pages = [f"{start}{end}{key}" for end in ("", "replay/", "record.txt", "afterword/")]
    api = [f"/api/v1/rounds/{round_.pk}/{end}{key}" for end in ("", "record/")]
    series = [f"/series/{round_.series_id}/", f"/api/v1/series/{round_.series_id}/"]
    others = [f"/daily/{round_.day}/{round_.pk}/afterword/"]
    posts = [f"{start}{end}{key}" for end in ("review/0/", "try/")]
    return [*pages, *api, *series, *others], posts


@pytest.mark.slow
@pytest.mark.parametrize("who", ["visitor", "guest", "playing", "gave up", "superuser"])
def test_no_route_spoils_it_for_someone_who_has_not_finished(enter, who, frozen_time):
    ann = enter()
    first = ann.finish().round_id
    Review.objects.create(round_id=first, seat=0, remarks=[])
    for path in (f"/daily/{site_today()}/practise/", f"/rounds/{first}/try/"):
        ann.enter(path, step=9, seat=1)
        ann.finish()
    rounds, watched = list(Round.objects.all()), enter()
    Deal.objects.update(masters_points=12345)
    if who in ("playing", "gave up"):
        client = (me := enter()).client
        if who == "gave up":
            me.ask(0, Leave())
    else:
        client = client_of(new_staff()) if who == "superuser" else Client()
        if who == "guest":
            client.force_login(create_guest())

    for pages, posts in map(routes_to, rounds):
        answers = [
            *map(client.get, pages),
            *(client.post(p, {"step": 9, "seat": 0}) for p in posts),
        ]
        assert [each.request["PATH_INFO"] for each in answers if each.status_code == 200] == []
        assert not any(each.get("Location", "").startswith("/t/") for each in answers)
    player = ann.users[0].get_absolute_url()
    lists = ["/daily/", "/api/v1/daily/", "/api/v1/rounds/", "/api/v1/series/", "/accounts/export/"]
    lists += [player, f"{player}rounds/", f"{player}rounds.csv", "/admin/series/round/"]
    lists += [f"/admin/accounts/user/{ann.users[0].pk}/", f"/admin/tables/table/{ann.table.pk}/"]
    lists += [f"/admin/series/round/{each.pk}/" for each in Round.objects.all()]
    lists += [watched.table.get_absolute_url()]
    for path in lists:
        answer = client.get(path)
        text = b"".join(answer).decode()
        for secret in (rounds[0].seed, "12345", "12,345", f"/rounds/{first}/", "Attackers:"):
            assert secret not in text, path
    assert ranking(client)["ranking"][0]["points"] is None
    assert client.get("/api/v1/rounds/").json()["results"] == []
    assert client.post(f"/daily/{site_today()}/practise/").url == f"/daily/{site_today()}/"
    for path in (
        f"/t/{watched.table.code}/watch/",
        f"/admin/tables/table/{watched.table.pk}/watch/",
    ):
        assert client.get(path).status_code != 200
    with pytest.raises(Refused):
        tables.submit(ann.state, new_player().pk, Sit(2))

    async def watch(process, _database):
        await process.join(watched)

    with pytest.raises(Refused, match="not_seated"):
        run_on_fake_clock(frozen_time, watch)


@pytest.mark.slow
def test_it_opens_to_those_who_finish_and_to_everyone_the_next_day(enter, frozen_time):
    ann, bo = enter(), enter()
    replay = f"/rounds/{ann.finish().round_id}/replay/"
    bo.finish()
    assert (bo.client.get(replay).status_code, Client().get(replay).status_code) == (200, 404)
    frozen_time.shift(DAY)
    assert Client().get(replay).status_code == 200


@pytest.mark.slow
def test_a_round_under_way_at_the_sites_midnight_counts_for_its_own_day(enter, frozen_time):
    Club.objects.create(pk=1, time_zone="Asia/Shanghai")
    frozen_time.move_to(datetime(2027, 3, 1, 23, 59, tzinfo=ZoneInfo("Asia/Shanghai")).timestamp())
    early, late = enter(), enter(new_player("Late"))
    replay = f"/rounds/{early.finish(partial(daily._careless, 0)).round_id}/replay/"
    late.play(3, club.choose)
    frozen_time.shift(120)
    assert site_today() == date(2027, 3, 2)
    assert (late.client.get(replay).status_code, Client().get(replay).status_code) == (404, 200)
    assert list(open_rounds(late.users[0])) == list(rounds_open_to_staff(late.users[0])) == []
    assert late.client.post("/daily/2027-03-01/practise/").url == "/daily/2027-03-01/"
    late.finish(club.choose)
    assert names_in(ranking(day="2027-03-01"))[0] == (1, "Late")
    assert ranking() == {"day": "2027-03-02", "players": 0, "master_points": None, "ranking": []}
    assert late.enter().url.startswith("/t/")


@pytest.mark.slow
def test_a_guest_who_looks_first_is_held_to_that_try(enter):
    guest, user = enter(create_guest()), new_player("Ann", password=PASSWORD)
    scouted = guest.finish()
    enter(user).play(2)
    guest.client.post("/accounts/login/", {"login": "Ann", "password": PASSWORD})
    assert Attempt.objects.get(user=user).round_id == scouted.round_id


@pytest.mark.slow
def test_practising_a_past_deal_closes_nothing(enter, frozen_time):
    day, replay = site_today(), f"/rounds/{enter().finish().round_id}/replay/"
    frozen_time.shift(DAY)
    ann = enter(None, f"/daily/{day}/practise/")
    assert ann.enter(f"/daily/{day}/practise/").url == ann.table.get_absolute_url()
    assert ann.client.get(replay).status_code == 200
    assert len(ann.client.get("/api/v1/rounds/").json()["results"]) == 1
    assert current_totals().ever.get("rounds", 0) == 0


@pytest.mark.slow
def test_a_streak_lasts_until_a_whole_day_is_missed_and_practice_mends_none(enter, frozen_time):
    user, streaks = new_player(), []
    for plays in (True, True, False, True):
        frozen_time.shift(DAY)
        if plays:
            enter(user).finish()
        else:
            enter()
        streaks.append(streak_of(user))
    enter(user, f"/daily/{site_today() - timedelta(days=1)}/practise/").finish()
    assert [*streaks, streak_of(user)] == [1, 2, 2, 1, 1]


def test_no_play_is_taken_back_in_the_ranked_try(enter):
    sitting = enter()
    state = sitting.play(3)
    with pytest.raises(Refused, match="no_take_back"):
        tables.submit(state, sitting.users[0].pk, AskToTakeBack(state.turn))


@pytest.mark.slow
def test_a_guest_is_ranked_on_signing_up(enter):
    guest = enter(create_guest())
    guest.finish()
    assert ranking()["ranking"] == []
    assert "Sign up to be ranked" in guest.client.get("/daily/", HTTP_ACCEPT_LANGUAGE="en").text
    guest.client.post(
        "/accounts/signup/", {"username": "Newcomer", "password1": PASSWORD, "password2": PASSWORD}
    )
    assert names_in(ranking()) == [(1, "Newcomer")]


@pytest.mark.slow
@pytest.mark.parametrize("account_has", ["nothing", "begun", "finished"])
def test_a_guests_try_is_the_accounts_one_try(enter, account_has):
    user = new_player("Ann", password=PASSWORD)
    own = account_has != "nothing" and enter(user).play(100 if account_has == "finished" else 2)
    guest = enter(create_guest())
    scouted = guest.finish()
    guest.client.post("/accounts/login/", {"login": "Ann", "password": PASSWORD})
    counted = own or scouted
    assert Attempt.objects.get(user=user).round_id == counted.round_id


@pytest.mark.slow
def test_staff_can_take_a_result_out_and_a_deleted_account_leaves_the_ranking(enter, frozen_time):
    ann, bo = enter(), enter()
    day, first, second = site_today(), ann.finish().round_id, bo.finish().round_id
    assert export_of(bo.users[0])["daily_deals"] == [{"deal": str(day), "round": second}]
    assert personal_data.delete(bo.users[0])
    assert ranking()["players"] == 1
    do(f"accounts/user/{ann.users[0].pk}/unrank")
    assert (ranking()["players"], Attempt.objects.get().round_id) == (0, first)


@pytest.mark.slow
def test_the_task_plays_masters_round_once_and_deals_for_tomorrow(enter, monkeypatch):
    jobs = []

    def run_job(job, _request):
        jobs.append(job.__name__)
        return 60 if job is daily.masters_points else an_opening()

    monkeypatch.setattr(services, "run_job", run_job)
    services.prepare_deals()
    ann = enter()
    points = ann.finish().round.score.captured
    for _ in range(5):
        services.prepare_deals()
    assert jobs == ["masters_points", "choose_opening", "masters_points"]
    better = 60 - points if an_opening().deal.banker % 2 == 0 else points - 60
    assert ranking()["ranking"][0]["score"] == better
    tomorrow = site_today() + timedelta(days=1)
    assert ann.client.get(f"/daily/{tomorrow}/").status_code == 404
    assert ann.client.post(f"/daily/{tomorrow}/practise/").status_code == 404
    assert ann.client.get("/api/v1/daily/", {"day": tomorrow}).status_code == 404


@pytest.mark.parametrize("path", ["2027-02-30/", "0000-01-01/", "1999-01-01/", "9999-12-31/"])
def test_a_day_without_a_deal_is_not_found(db, client, path):
    assert client.get(f"/daily/{path}").status_code == 404


def test_maintenance_begins_no_round(enter):
    do("begin-maintenance")
    ann = enter()
    assert (ann.response.status_code, table_of(ann.users[0].pk)) == (409, None)
