"""What a web process does besides answering. Daphne has no ASGI lifespan to start it from."""

import asyncio
import multiprocessing

from django.conf import settings

from games.live.background.supervision import keep_running
from games.live.hub import Hub
from shengji.feed.broadcaster import Broadcaster
from shengji.operations import ticker
from shengji.operations.server import interpreter


class Background:
    def __init__(self, hub: Hub, broadcaster: Broadcaster) -> None:
        self._jobs = hub.run, broadcaster.run
        self._tasks: list[asyncio.Task[None]] = []

    def start(self) -> None:
        """Call it on the event loop, as often as is convenient."""
        if not self._tasks:
            scheduled = [] if settings.REDIS_URL else ticker.schedule()
            jobs = [*self._jobs, interpreter.collect_garbage, *scheduled]
            self._tasks = [asyncio.create_task(keep_running(job)) for job in jobs]

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self._tasks = []
        # A review under way would hold up the exit. It is done again at the next start.
        for child in multiprocessing.active_children():
            child.kill()
