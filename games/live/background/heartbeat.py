"""This process's pulse, and what it tells of outages."""

import secrets

from django.conf import settings

from games.live.database import Database
from games.tables.clock import now_ms
from games.tables.store import presence


class Heartbeat:
    def __init__(self, database: Database) -> None:
        self.process = secrets.token_hex(8)
        self._database = database
        self._last: presence.Beat | None = None
        self._last_at_ms = 0

    async def beat(self) -> presence.Beat:
        started_ms = now_ms()
        # With no Redis there is one process, so any pulse found at its start is a dead one's.
        alone = self._last is None and not settings.REDIS_URL
        self._last = await self._database.call(presence.beat, self.process, alone)
        self._last_at_ms = started_ms
        return self._last

    async def up_since_ms(self) -> int:
        """Return when the last outage ended.

        If this process has itself been stalled or asleep, it first finds out for how long.
        """
        if self._last is None or now_ms() - self._last_at_ms > presence.STALE_MS:
            return (await self.beat()).up_since_ms
        return self._last.up_since_ms
