"""A hub in the test's own process, with no server, on a clock that jumps to the next timer."""

import asyncio
import json
import selectors
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from itertools import count

from django.db import connections

from games.bots import novice
from games.live.bot_worker import BotAnswer
from games.live.hub import Hub

_socket_ids = count()


class FakeClock(selectors.DefaultSelector):
    """Where an event loop would sleep, it moves the time on instead."""

    def __init__(self, traveller):
        super().__init__()
        self.traveller, self.elapsed = traveller, 0

    def new_loop(self):
        loop = asyncio.SelectorEventLoop(self)
        loop.time = lambda: self.elapsed
        return loop

    def select(self, timeout=None):
        assert timeout is not None, "every task waits, and no timer is set"
        if timeout:
            step = timeout + 0.0001
            self.traveller.shift(step)
            self.elapsed += step
        return super().select(0)


class InlineDatabase:
    """It does each piece of work at once, on the test's connection.

    The work runs on a thread, since Django refuses queries on an event loop.
    """

    def __init__(self):
        shared = connections["default"]
        self._thread = ThreadPoolExecutor(1, "", connections.__setitem__, ("default", shared))

    async def call(self, work, *arguments):
        await asyncio.sleep(0)
        return self._thread.submit(work, *arguments).result()

    write = call

    async def close_connections(self):
        pass


class InlineBots:
    def __init__(self):
        self.asked, self.fallback = [], ""

    async def answer(self, view, level, wants_hints=False, patience_ms=0):
        self.asked.append(view)
        return BotAnswer((novice.choose(view),), self.fallback)

    def warm_up(self):
        pass

    close = warm_up


class FakeSocket:
    sign_in, staff_id = None, 0

    def __init__(self, user=None):
        self.user_id, self.is_spectator = user.pk if user else 0, user is None
        self.socket_id = f"socket {next(_socket_ids)}"
        self.messages, self.close_code = [], None
        self._has_news = asyncio.Event()

    @property
    def views(self):
        return [each for each in self.messages if each["type"] == "view"]

    async def deliver(self, text):
        self.messages.append(json.loads(text) | {"at": asyncio.get_running_loop().time()})
        self._has_news.set()

    async def dismiss(self, code):
        self.close_code = code

    async def until(self, condition, seconds=600):
        """Wait for a view that meets the condition, and return the first such."""
        async with asyncio.timeout(seconds):
            while not (found := [view for view in self.views if condition(view)]):
                self._has_news.clear()
                await self._has_news.wait()
        return found[0]


class Process:
    """One web process: a hub, with its own pulse."""

    def __init__(self, database):
        self.bots = InlineBots()
        self.hub = Hub(database, self.bots)

    async def join(self, table, user=None, sign_in=None):
        socket = FakeSocket(user)
        socket.sign_in = sign_in
        return socket, await self.hub.join(table.table.code, socket)


@asynccontextmanager
async def running(database):
    process = Process(database)
    task = asyncio.create_task(process.hub.run())
    try:
        yield process
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)


def run_on_fake_clock(traveller, scenario):
    """Run `scenario(process, database)` to its end."""
    clock, database, connection = FakeClock(traveller), InlineDatabase(), connections["default"]

    async def main():
        async with running(database) as process:
            await scenario(process, database)

    connection.inc_thread_sharing()
    try:
        with asyncio.Runner(loop_factory=clock.new_loop) as runner:
            runner.run(main())
    finally:
        connection.dec_thread_sharing()
