"""Putting right the clocks on players' screens, which run on while the site lags."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Final

from django.db import Error as DatabaseError

from games.live.background.heartbeat import Heartbeat
from games.live.session import TableSession
from games.rules.refusals import Refused
from games.tables import lag
from games.tables.clock import now_ms
from games.tables.engine.commands import Tick
from games.tables.engine.schedule import TimedAction, next_due
from games.tables.engine.standstill import Span, covered_ms, stand_still
from games.tables.engine.state import TableState

CALM_MS: Final = 1_000
"""Nothing is added to the work of a process that has lagged within this time."""
WORTH_SHOWING_MS: Final = 2_000

logger = logging.getLogger(__name__)


async def correct_clocks(
    heartbeat: Heartbeat, sessions: Callable[[], Sequence[TableSession]]
) -> None:
    """After each lag, give its time back at one table after another.

    A table's next command would do so anyway, but its player would be hurried meanwhile.
    """
    done_until_ms = now_ms()
    while True:
        await asyncio.sleep(CALM_MS / 1000)
        with suppress(DatabaseError):
            spans = [*(await heartbeat.uptime()).lags, *lag.meter.spans()]
            until_ms = max((each.until_ms for each in spans), default=0)
            lost_ms = covered_ms(spans, done_until_ms, until_ms)
            if until_ms > now_ms() - CALM_MS or lost_ms < WORTH_SHOWING_MS:
                continue
            logger.warning("The site lagged, so clocks stood still for %d s.", lost_ms // 1000)
            done_until_ms = until_ms
            for session in sessions():
                if _is_owed_time(session.state, spans):
                    with suppress(Refused):
                        await session.submit(None, Tick(session.state.seq))


def _is_owed_time(state: TableState, spans: Sequence[Span]) -> bool:
    due = next_due(state)
    return bool(due and due.action is TimedAction.TIME_OUT and stand_still(state, spans, now_ms()))
