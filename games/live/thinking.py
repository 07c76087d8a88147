"""Bots think in another process, since a busy thread would slow every socket in this one.

The worker imports this module, so it must import no Django.
"""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Final, TypeVar

from games.rules.views import SeatView

Thought = TypeVar("Thought")

DEADLINE_SECONDS: Final = 10
NICENESS: Final = 10

logger = logging.getLogger(__name__)


class Thinker:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    def warm_up(self) -> None:
        pool = self._running_pool()
        with _interrupts_held():
            pool.submit(int)

    async def ask(self, bot: Callable[[SeatView], Thought], view: SeatView) -> Thought | None:
        """What the bot makes of the view, or None if it failed or took too long."""
        for _attempt in range(2):
            pool = self._running_pool()
            try:
                with _interrupts_held():
                    thought = asyncio.wrap_future(pool.submit(bot, view))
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
            self._pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _begin)
        return self._pool


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker spawned meanwhile inherits this, so Ctrl-C cannot catch it still starting up."""
    if sys.platform == "win32":
        yield
        return
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _begin() -> None:
    """A worker yields to the server, leaves Ctrl-C to it, and never outlives it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
