import asyncio
from itertools import pairwise

import pytest

from accounts.services.preferences import change_preferences
from games.rules.state import Phase
from games.tables import lag
from games.tables.engine import delays
from games.tables.engine.commands import SetAuto, Start
from games.tables.engine.schedule import next_due
from tests.games.live.in_process import running


def news_times(socket, kind):
    return [view["at"] for view in socket.views if kind in view.get("news", [])]


def test_the_deal_comes_a_lap_at_a_time_and_bots_declare_only_while_they_can_be_answered(
    sit, in_process
):
    table = sit(people=1)
    table.deal()

    @in_process
    async def scenario(process, database):
        socket, _session = await process.join(table, table.users[0])
        closed = await socket.until(lambda view: "kitty_taken" in view.get("news", []))
        assert {view["dealt"] for view in socket.views} >= set(range(0, 101, 4))
        assert closed["at"] == pytest.approx(
            delays.BEFORE_DEAL + delays.DEAL + delays.DECLARING_WINDOW, abs=0.1
        )
        assert 0 < max(news_times(socket, "declared")) <= closed["at"] - delays.OVERTURNING


def test_a_turn_times_out_when_its_time_and_the_reserve_are_spent(sit, in_process):
    table = sit()
    table.connect(0)
    table.deal()
    table.play_until(Phase.PLAYING)

    @in_process
    async def scenario(process, database):
        socket, _session = await process.join(table, table.users[0])
        await asyncio.sleep(79)
        assert news_times(socket, "played") == []
        await asyncio.sleep(2)
        assert news_times(socket, "played") == [pytest.approx(80, abs=0.1)]


def test_a_clock_on_the_screen_is_put_right_soon_after_a_lag(sit, in_process, caplog):
    table = sit()
    table.connect(0)
    table.deal()
    table.play_until(Phase.PLAYING)
    due_ms = table.due.at_ms

    @in_process
    async def scenario(process, database):
        socket, session = await process.join(table, table.users[0])
        await asyncio.sleep(3)
        with lag.meter.waiting():
            await asyncio.sleep(4)
        assert len(socket.views) == 1
        await asyncio.sleep(20)
        assert [7 < view["at"] < 10 for view in socket.views[1:]] == [True]
        assert next_due(session.state).at_ms == pytest.approx(due_ms + 4000, abs=10)

    assert caplog.messages == ["The site lagged, so clocks stood still for 4 s."]


@pytest.mark.slow
def test_a_round_plays_itself_out_with_the_same_pause_before_every_move(sit, in_process):
    table = sit(people=1)

    @in_process
    async def scenario(process, database):
        socket, session = await process.join(table, table.users[0])
        await session.submit(socket.user_id, Start())
        await socket.until(lambda view: view["stage"] == "round")
        await session.submit(socket.user_id, SetAuto(on=True))
        await socket.until(lambda view: "result" in view.get("round", {}))
        times = news_times(socket, "played")
        pauses = {round(later - earlier, 1) for earlier, later in pairwise(times)}
        assert pauses == {delays.AUTOMATIC_PLAY, delays.AUTOMATIC_PLAY + delays.TRICK_HOLD}


def test_of_two_processes_one_thinks_and_the_other_steps_in_when_it_stops(sit, in_process):
    table = sit(people=1)
    table.connect(0)
    table.deal()
    table.play_until(Phase.PLAYING)

    @in_process
    async def scenario(backup, database):
        spectator, _session = await backup.join(table)
        async with running(database) as first:
            socket, session = await first.join(table, table.users[0])
            await session.submit(socket.user_id, SetAuto(on=True))
            await asyncio.sleep(15)
            # With no Redis the other hears only by its poll, and so sometimes thinks in vain.
            in_vain = len(backup.bots.asked)
            assert len(first.bots.asked) > max(10, 2 * in_vain)
        await asyncio.sleep(15)
        assert len(backup.bots.asked) > in_vain + 4
        assert spectator.views[-1]["seq"] > socket.views[-1]["seq"] + 5


@pytest.mark.parametrize(
    ("speed", "people", "has_stakes", "share"),
    [("fast", 1, False, 0.5), ("slow", 1, False, 2), ("fast", 2, False, 1), ("fast", 1, True, 1)],
)
def test_someone_alone_with_nothing_at_stake_sets_the_speed_of_bots(
    sit, sit_in_room, in_process, speed, people, has_stakes, share
):
    table = sit_in_room(ratings=(0,)) if has_stakes else sit(people=people)
    for user in table.users:
        change_preferences(user.pk, {"bot_speed": speed})
    table.deal()
    table.play_until(Phase.PLAYING)

    @in_process
    async def scenario(process, database):
        for user in table.users:
            socket, session = await process.join(table, user)
            await session.submit(user.pk, SetAuto(on=True))
        await socket.until(lambda view: len(news_times(socket, "trick_won")) == 3)
        pauses = [later - earlier for earlier, later in pairwise(news_times(socket, "played"))]
        assert min(pauses[1:]) == pytest.approx(share * delays.AUTOMATIC_PLAY, abs=0.02)
