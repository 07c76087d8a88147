"""Asking bots, who think in other processes."""

import asyncio
import logging
import os
import secrets
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Final, TypeVar

from prometheus_client import Counter

from games.bots.levels import BotLevel
from games.bots.processes import bot_pool, interrupts_held
from games.live.thoughts import Question, think
from games.rules.cards import Cards
from games.rules.views import SeatView

Asked = TypeVar("Asked")
Answer = TypeVar("Answer")

DEADLINE_SECONDS: Final = 10

DECISIONS: Final = Counter("shengji_bot_decisions", "Moves asked of bots", ["level"])
FALLBACKS: Final = Counter("shengji_bot_fallbacks", "Searches not made in full", ["cause"])

logger = logging.getLogger(__name__)


class Thinker:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    def warm_up(self) -> None:
        pool = self._running_pool()
        with interrupts_held():
            pool.submit(int)

    async def moves(
        self, view: SeatView, level: BotLevel, wants_hints: bool = False
    ) -> tuple[Cards, ...]:
        """The bot's move, and other legal ones if hints are wanted. None at all if it failed."""
        question = Question(view, level, secrets.randbits(63), time.monotonic(), wants_hints)
        thought = await self.ask(think, question)
        DECISIONS.labels(level).inc()
        if cause := thought.fallback if thought else "failed":
            FALLBACKS.labels(cause).inc()
        return thought.moves if thought else ()

    async def ask(self, bot: Callable[[Asked], Answer], question: Asked) -> Answer | None:
        """None if it failed or took too long."""
        for _attempt in range(2):
            pool = self._running_pool()
            try:
                with interrupts_held():
                    thought = asyncio.wrap_future(pool.submit(bot, question))
                return await asyncio.wait_for(thought, DEADLINE_SECONDS)
            except BrokenExecutor:
                if pool is self._pool:
                    self.close()
            except Exception as error:  # noqa: BLE001
                # Its message might name the bot's cards.
                logger.error("A bot failed with %s", type(error).__name__)
                break
        return None

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None

    def _running_pool(self) -> ProcessPoolExecutor:
        if self._pool is None:
            workers = min(4, max(1, (os.cpu_count() or 1) - 1))
            self._pool = bot_pool(workers)
        return self._pool
