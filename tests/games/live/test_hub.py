import asyncio

import pytest

from accounts.services.users import create_guest
from games.rules.refusals import Refused
from games.tables.engine.commands import Sit
from games.tables.store import notices, pulses
from games.tables.wire.messages import CloseCode
from tests.games.live.in_process import running


def test_sockets_at_one_table_share_a_session_and_each_gets_its_own_view(sit, in_process):
    table = sit(people=2)

    @in_process
    async def scenario(process, database):
        joined = [await process.join(table, user) for user in (*table.users, None)]
        assert len({id(session) for _socket, session in joined}) == 1
        seen = [socket.views[-1] for socket, _session in joined]
        assert [(view["seat"], "watching" in view) for view in seen] == [
            (0, False),
            (1, False),
            (0, True),
        ]


def test_someone_without_a_seat_is_refused(sit, in_process):
    table, stranger = sit(people=2), create_guest("Stranger")

    @in_process
    async def scenario(process, database):
        with pytest.raises(Refused, match="not_seated"):
            await process.join(table, stranger)


def test_a_table_with_stakes_admits_no_spectator(sit_in_room, in_process):
    table = sit_in_room()

    @in_process
    async def scenario(process, database):
        with pytest.raises(Refused, match="not_seated"):
            await process.join(table)


def test_a_newer_socket_takes_the_seat_even_from_another_process(sit, in_process):
    table = sit(people=2)

    @in_process
    async def scenario(process, database):
        older, _session = await process.join(table, table.users[0])
        async with running(database) as other:
            newer, _session = await other.join(table, table.users[0])
            await asyncio.sleep(pulses.BEAT_SECONDS + 0.1)
            assert (older.close_code, newer.close_code) == (CloseCode.REPLACED, None)


def test_a_socket_that_goes_is_shown_as_away_and_the_last_one_ends_the_session(sit, in_process):
    table = sit(people=2)

    @in_process
    async def scenario(process, database):
        (stays, session), (goes, _) = [await process.join(table, user) for user in table.users]
        assert "away" not in stays.views[-1]["seats"][1]
        process.hub.part(session, goes)
        await asyncio.sleep(0.1)
        assert stays.views[-1]["seats"][1]["away"]
        process.hub.part(session, stays)
        assert (await process.join(table, table.users[0]))[1] is not session


def test_the_poll_finds_a_change_that_nobody_announced(sit, in_process):
    table = sit(people=2)

    @in_process
    async def scenario(process, database):
        socket, _session = await process.join(table, table.users[0])
        await database.call(table.ask, 1, Sit(3))
        await socket.until(lambda view: view["seats"][3], pulses.BEAT_SECONDS + 0.2)


def test_maintenance_is_announced_once_to_those_here_and_to_those_who_come(sit, in_process):
    table = sit(people=2)

    @in_process
    async def scenario(process, database):
        early, _session = await process.join(table, table.users[0])
        await database.call(notices.set_maintenance, True)
        await asyncio.sleep(10)
        late, _session = await process.join(table, table.users[1])
        for socket in (early, late):
            told = [each["maintenance"] for each in socket.messages if each["type"] == "notices"]
            assert told == [True]


def test_spectators_are_counted_across_processes_until_they_or_their_process_go(
    sit, in_process, settings
):
    settings.REDIS_URL = "another process may be alive"
    table = sit(people=2)

    @in_process
    async def scenario(first, database):
        async def counted():
            await asyncio.sleep(pulses.STALE_MS / 1000 + 3 * pulses.BEAT_SECONDS)
            return player.views[-1].get("spectators")

        player, _session = await first.join(table, table.users[0])
        spectator, session = await first.join(table)
        async with running(database) as second:
            for _ in range(2):
                await second.join(table)
            assert await counted() == 3
        assert await counted() == 1
        first.hub.part(session, spectator)
        assert await counted() is None
