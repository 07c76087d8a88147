"""Bots with a rating, the climb, and a room's promise of `master`."""

import asyncio

import pytest
from django.db.models import F

from accounts.services.ratings import change_ratings
from games.live.bot_pool import BotPool
from games.live.bot_worker import BotAnswer
from games.rules.state import Phase
from games.series.models import Round
from games.tables.engine.commands import SetAuto
from games.tables.engine.state import Stage
from games.tables.lobby.climb import climb_at, reached_by
from games.tables.lobby.rungs import RUNGS, missing_rungs
from games.tables.models import Entry, Room, Table
from games.tables.sweep import sweep
from tests.cast import new_player
from tests.games.history.views.test_pages import as_seen_by
from tests.games.live.in_process import FakeClock, run_on_fake_clock
from tests.games.series.results import play_to
from tests.shengji.console.staff import client_of, do, new_staff


@pytest.mark.parametrize(
    ("ratings", "bot_rating", "k"),
    [([500], 0, 1), ([500], 100, 2), ([500], 400, 3), ([99], 400, 1), ([500] * 4, 0, 3)],
)
def test_a_bot_counts_as_its_rooms_rating(sit_in_room, ratings, bot_rating, k):
    assert sit_in_room(ratings=ratings, bot_rating=bot_rating).deal().k == k


def test_a_new_site_has_the_rungs_and_an_older_one_is_offered_them(db, client):
    assert all(Room.objects.filter(rated=True, **rung).exists() for rung in RUNGS)
    rooms = client.get("/api/v1/rooms/").json()["results"]
    assert sorted(each["bot_rating"] for each in rooms) == [0, 0, 100, 100, 400]
    staff = client_of(new_staff("treasurer"))
    assert "add-ladder" not in staff.get("/admin/tables/room/").text
    Room.objects.update(bots="club", bot_rating=0, name_en="Old")
    before = list(Room.objects.values())
    assert "add-ladder" in staff.get("/admin/tables/room/").text
    do("add-ladder")
    assert (missing_rungs(), Room.objects.count()) == ([], 8)
    assert list(Room.objects.filter(bots="club").values()) == before


@pytest.mark.parametrize(
    ("rating", "title", "room"),
    [(-5, (0, 35), (0, 105)), (40, (10, 60), (40, 60)), (400, (0, 350), None), (3000, None, None)],
)
def test_the_way_to_the_next_title_and_room(db, rating, title, room):
    climb = climb_at(rating)
    assert [goal and goal[2:] for goal in (climb.next_title, climb.next_room)] == [title, room]


def test_a_title_and_a_room_are_celebrated_the_first_time_only(db):
    user, seen = new_player(), []
    for number, points in enumerate((99, 2, -2, 2)):
        change_ratings(f"user:{user.pk}:{number}", {user.pk: points})
        reached = reached_by(user.rating_changes.latest("pk"))
        seen.append([each.name_en for each in (*reached.titles, *reached.rooms)])
    assert seen == [["Apprentice"], ["Regular", "Masters"], [], []]


def test_a_result_tells_each_player_of_their_own_climb(sit_in_room):
    table = sit_in_room(ratings=[99] * 4)
    path = f"/rounds/{play_to(table, 80).round_id}/afterword/"
    pages = [as_seen_by(user).get(path, HTTP_ACCEPT_LANGUAGE="en").text for user in table.users]
    assert ["New title: Regular!" in page for page in pages] == [r > 99 for r in table.ratings]
    assert as_seen_by(new_player()).get(path).status_code == 404


@pytest.fixture
def against_master(sit_in_room):
    table = sit_in_room(ratings=[100], bots="master")
    table.deal()
    table.play_until(Phase.PLAYING)
    table.ask(0, SetAuto(on=True))
    return table


@pytest.mark.slow
@pytest.mark.parametrize(("fallback", "is_counted"), [("", False), ("busy", True)])
def test_closing_the_tab_brings_no_weaker_bot_and_any_that_comes_is_counted(
    against_master, frozen_time, fallback, is_counted
):
    async def leave_at_once(process, database):
        process.bots.fallback = fallback
        socket, session = await process.join(against_master, against_master.users[0])
        process.hub.part(session, socket)
        for _ in range(60):
            await asyncio.sleep(3)
            await database.call(sweep)
        assert process.hub._sessions == {}

    run_on_fake_clock(frozen_time, leave_at_once)
    tricks = against_master.state.round.tricks
    assert Round.objects.get().stand_ins == is_counted * 3 * len(tricks)
    assert Round.objects.get().score


@pytest.mark.slow
def test_with_no_process_to_search_the_sweep_waits_and_then_stands_in(against_master):
    against_master.disconnect(0)
    against_master.wait(6)
    sweep()
    assert Round.objects.get().stand_ins == 0
    against_master.wait(15)
    sweep()
    state = against_master.state
    assert state.stage is Stage.BETWEEN_ROUNDS
    moves = 3 * len(state.round.tricks)
    assert Round.objects.get().stand_ins == moves
    figures = client_of(new_staff()).get("/admin/").context["figures"]
    assert [each.value for each in figures if "Master" in each.name or "高手" in each.name] == [
        str(moves)
    ]


@pytest.mark.parametrize(("patience_ms", "fallback"), [(0, "compiling"), (10_000, "")])
def test_a_promised_search_is_waited_for(frozen_time, monkeypatch, patience_ms, fallback):
    answers = iter(BotAnswer((), each) for each in ("compiling", "busy", ""))

    async def ask(*_arguments):
        return next(answers)

    monkeypatch.setattr(bots := BotPool(), "ask", ask)
    with asyncio.Runner(loop_factory=FakeClock(frozen_time).new_loop) as runner:
        assert runner.run(bots.answer(None, "master", patience_ms=patience_ms)).fallback == fallback


def test_a_table_that_is_set_aside_is_driven_no_more(against_master, frozen_time):
    def damage():
        table = against_master.table
        Entry.objects.create(
            table=table, seq=against_master.state.seq + 1, at_ms=0, format=1, events="?"
        )
        Table.objects.update(seq=F("seq") + 1)

    async def leave_and_wait(process, database):
        socket, session = await process.join(against_master, against_master.users[0])
        process.hub.part(session, socket)
        await database.call(damage)
        await asyncio.sleep(10)
        assert process.hub._sessions == {}

    run_on_fake_clock(frozen_time, leave_and_wait)
