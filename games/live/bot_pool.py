"""The pool of processes in which bots choose their moves."""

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
from games.bots.processes import end_pool, interrupts_held, start_pool
from games.live.bot_worker import BotAnswer, BotRequest, answer_request
from games.rules.views import SeatView

Asked = TypeVar("Asked")
Answer = TypeVar("Answer")

DEADLINE_SECONDS: Final = 1.0
ASK_AGAIN_SECONDS: Final = 0.25
PASSING_TROUBLES: Final = ("compiling", "busy", "no_answer")
SILENCE_SECONDS: Final = 60
"""How long workers may answer nothing before they are taken to have hung."""

DECISIONS: Final = Counter("shengji_bot_decisions", "Moves asked of bots", ["level"])
FALLBACKS: Final = Counter("shengji_bot_fallbacks", "Searches not made in full", ["cause"])

logger = logging.getLogger(__name__)


class BotPool:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._silent_since: float | None = None

    def warm_up(self) -> None:
        pool = self._running_pool()
        with interrupts_held():
            pool.submit(int)

    async def answer(
        self, view: SeatView, level: BotLevel, wants_hints: bool = False, patience_ms: int = 0
    ) -> BotAnswer:
        """Return the bot's move, and other legal ones if hints are wanted.

        For as long as the patience lasts, a search that could not begin is asked for again.
        """
        give_up_at = time.monotonic() + patience_ms / 1000
        reply = await self._answer_now(view, level, wants_hints)
        while reply.fallback in PASSING_TROUBLES and time.monotonic() < give_up_at:
            await asyncio.sleep(ASK_AGAIN_SECONDS)
            reply = await self._answer_now(view, level, wants_hints)
        DECISIONS.labels(level).inc()
        if reply.fallback:
            FALLBACKS.labels(reply.fallback).inc()
        return reply

    async def _answer_now(self, view: SeatView, level: BotLevel, wants_hints: bool) -> BotAnswer:
        request = BotRequest(view, level, secrets.randbits(63), time.monotonic(), wants_hints)
        if reply := await self.ask(answer_request, request, DEADLINE_SECONDS):
            return reply
        # The heuristic takes a millisecond, so it runs here and no table waits.
        stand_in = request._replace(level="novice" if level == "novice" else "club")
        return answer_request(stand_in)._replace(fallback="no_answer")

    async def ask(
        self, function: Callable[[Asked], Answer], request: Asked, seconds: float
    ) -> Answer | None:
        """Run a function in a worker. Return None if it failed or took too long."""
        for _attempt in range(2):
            pool = self._running_pool()
            try:
                with interrupts_held():
                    future = asyncio.wrap_future(pool.submit(function, request))
                async with asyncio.timeout(seconds):
                    answer = await future
                self._silent_since = None
                return answer
            except TimeoutError:
                self._silent_since = self._silent_since or time.monotonic()
                if time.monotonic() - self._silent_since > SILENCE_SECONDS:
                    self.close()
                break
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
            end_pool(self._pool)
            self._pool = self._silent_since = None

    def _running_pool(self) -> ProcessPoolExecutor:
        if self._pool is None:
            workers = min(4, max(1, (os.cpu_count() or 1) - 1))
            self._pool = start_pool(workers)
        return self._pool
