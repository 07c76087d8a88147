"""This process's pulse, and what it tells of outages and lag."""

import asyncio
import logging
import secrets
from typing import Final

from django.conf import settings
from django.db import transaction

from games.live.database import Database, failure_as_lag
from games.tables import lag
from games.tables.clock import now_ms
from games.tables.engine.standstill import Span
from games.tables.store import lags, pulses
from games.tables.store.lags import Uptime

LOOP_CHECK_SECONDS: Final = 0.2

logger = logging.getLogger(__name__)


class Heartbeat:
    def __init__(self, database: Database) -> None:
        self.process = secrets.token_hex(8)
        self._database = database
        self._uptime: Uptime | None = None
        self._last_at_ms = self._loop_due_ms = 0
        self._catching_up = asyncio.Lock()
        self._has_warned = False

    async def beat(self) -> pulses.Beat:
        started_ms = now_ms()
        # With no Redis there is one process, so any pulse found at its start is a dead one's.
        alone = self._uptime is None and not settings.REDIS_URL
        with failure_as_lag():
            beat, spans = await self._database.call(self._store_beat, alone)
        self._uptime, self._last_at_ms = Uptime(beat.up_since_ms, spans), started_ms
        if len(beat.processes) > 1 and not settings.REDIS_URL and not self._has_warned:
            self._has_warned = True
            logger.warning(
                "Another `shengji serve` uses this database. Stop one, or give both REDIS_URL: "
                "without it they see each other's moves seconds late, and both run every task."
            )
        return beat

    async def uptime(self) -> Uptime:
        """If this process has itself been stalled or asleep, it first finds out for how long."""
        self._note_loop_lag()
        while (uptime := self._fresh_uptime()) is None:
            async with self._catching_up:
                if self._fresh_uptime() is None:
                    await self.beat()
                    self._last_at_ms = now_ms()
        return uptime

    async def watch_loop(self) -> None:
        """Note as lag any time for which the event loop does not get round to this."""
        while True:
            self._loop_due_ms = now_ms() + round(1000 * LOOP_CHECK_SECONDS)
            await asyncio.sleep(LOOP_CHECK_SECONDS)
            self._note_loop_lag()

    def _note_loop_lag(self) -> None:
        if self._loop_due_ms:
            lag.meter.note(self._loop_due_ms, now_ms())

    def _fresh_uptime(self) -> Uptime | None:
        return self._uptime if now_ms() - self._last_at_ms <= pulses.STALE_MS else None

    @transaction.atomic
    def _store_beat(self, alone: bool) -> tuple[pulses.Beat, list[Span]]:
        if new := [each for each in lag.meter.spans() if each.until_ms >= self._last_at_ms]:
            lags.store(self.process, new)
        return pulses.beat(self.process, alone), lags.recent()
