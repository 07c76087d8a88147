import asyncio
from typing import get_args

import pytest

from accounts.auth.sessions import sign_in_of
from accounts.models import Title
from accounts.services import friends
from accounts.services.preferences import change_preferences
from accounts.services.ratings import title_at
from games.rules.refusals import Refused
from games.tables.clock import now_ms
from games.tables.engine.commands import Close, Leave, Sit
from games.tables.store.chat import Phrase
from games.tables.wire.messages import CloseCode
from tests.games.tables.lobby.visiting import Caller


def test_a_command_against_a_stale_cache_is_decided_on_the_log(sit, in_process):
    table = sit(people=2)

    @in_process
    async def scenario(process, database):
        socket, session = await process.join(table, table.users[0])
        await database.call(table.ask, 1, Sit(3))
        with pytest.raises(Refused, match="seat_taken"):
            await session.submit(socket.user_id, Sit(3))
        await session.submit(socket.user_id, Sit(1))
        assert (socket.views[-1]["seat"], socket.views[-1]["news"]) == (1, ["sat", "sat"])


def test_a_command_that_is_sent_again_acts_once(sit, in_process):
    table = sit(people=2)

    @in_process
    async def scenario(process, database):
        socket, session = await process.join(table, table.users[0])
        await session.submit(socket.user_id, Sit(2), "first")
        await session.submit(socket.user_id, Sit(3), "second")
        with pytest.raises(Refused, match="repeated"):
            await session.submit(socket.user_id, Sit(2), "first")
        assert socket.views[-1]["seat"] == 3


def test_a_socket_is_closed_when_its_player_leaves_or_the_table_closes(sit, in_process):
    table = sit(people=2)

    @in_process
    async def scenario(process, database):
        (leaver, session), (other, _) = [await process.join(table, user) for user in table.users]
        await session.submit(leaver.user_id, Leave())
        assert (leaver.close_code, other.close_code) == (CloseCode.NOT_SEATED, None)
        await session.submit(None, Close())
        assert other.close_code == CloseCode.TABLE_CLOSED


def test_chat_reaches_those_here_and_is_recalled_for_those_who_come(sit, in_process):
    table = sit(people=2)

    @in_process
    async def scenario(process, database):
        early, session = await process.join(table, table.users[0])
        await session.say(early.user_id, None, "Tea?", "c1")
        late, _session = await process.join(table, table.users[1])
        chats = [each for socket in (early, late) for each in socket.messages if "lines" in each]
        assert [(each["lines"][0]["text"], each["is_earlier"]) for each in chats] == [
            ("Tea?", False),
            ("Tea?", True),
        ]


def test_a_sleep_ends_at_its_time_or_when_the_table_changes(sit, in_process):
    table = sit(people=2)

    @in_process
    async def scenario(process, database):
        socket, session = await process.join(table, table.users[0])
        await asyncio.sleep(5)
        wake_at_ms = now_ms() + 60_000
        assert await session.sleep_until(wake_at_ms)
        assert 0 <= now_ms() - wake_at_ms < 10
        sleep = asyncio.create_task(session.sleep_until(now_ms() + 60_000))
        await session.submit(socket.user_id, Sit(2))
        assert not await sleep
        assert now_ms() - wake_at_ms < 10


def test_an_emote_is_a_message_of_its_own_and_is_sent_once(sit, in_process):
    table = sit(people=2)

    @in_process
    async def scenario(process, database):
        early, session = await process.join(table, table.users[0])
        await session.send_emote(early.user_id, "tea", 1, "c1")
        await session.say(early.user_id, "hello", "", "c2")
        late, _session = await process.join(table, table.users[1])
        emotes = [each for socket in (early, late) for each in socket.messages if "emote" in each]
        assert [(each["player"], each["emote"], each["to"]) for each in emotes] == [
            (early.user_id, "tea", 1)
        ]
        assert [len(each["lines"]) for each in late.messages if "lines" in each] == [1]


def test_a_seat_shows_a_face_and_a_title_or_a_bots_level(sit_in_room, in_process):
    table = sit_in_room(ratings=(-50, 450), bots="novice")
    change_preferences(table.users[0].pk, {"avatar": "panda"})
    table.deal()
    titles = list(Title.objects.all())
    seats = [table.state.seat_of(user.pk) for user in table.users]

    @in_process
    async def scenario(process, database):
        socket, _session = await process.join(table, table.users[0])
        shown = socket.views[-1]["seats"]
        assert shown[seats[0]]["avatar"] == "panda"
        assert [shown[seat]["title"]["en"] for seat in seats] == [
            title_at(titles, rating).name_en for rating in (-50, 450)
        ]
        assert [each["level"] for each in shown if each.get("bot")] == ["novice"] * 2


@pytest.mark.parametrize(("has_stakes", "blocked_hears"), [(False, [1, 2]), (True, [0, 1, 2])])
def test_a_block_stops_chat_but_gives_partners_no_private_line(
    sit,
    sit_in_room,
    in_process,
    has_stakes,
    blocked_hears,
):
    table = sit_in_room(ratings=(0, 0, 0)) if has_stakes else sit(people=3)
    table.deal()
    friends.block(*table.users[:2])
    visitors = [(each, sign_in_of(Caller(each).client.session.session_key)) for each in table.users]

    def heard(socket):
        return [
            get_args(Phrase).index(line["phrase"])
            for each in socket.messages
            for line in each.get("lines", ())
        ]

    @in_process
    async def scenario(process, database):
        joined = [await process.join(table, *each) for each in visitors]
        for (socket, session), phrase in zip(joined, get_args(Phrase), strict=False):
            await session.say(socket.user_id, phrase, "", "c1")
            await asyncio.sleep(1)
        again = [await process.join(table, *each) for each in visitors]
        for sockets in (joined, again):
            assert [heard(each) for each, _ in sockets] == [[0, 2], blocked_hears, [0, 1, 2]]
