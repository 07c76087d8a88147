"""The threads on which moves reach the database, apart from those that serve pages."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from threading import Barrier
from typing import Any, Final, TypeVar, TypeVarTuple

from django.db import InterfaceError, OperationalError, connection, transaction

from games.rules.refusals import Refused
from games.tables import lag

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

CLOSING_SECONDS: Final = 30
WRITES_AT_ONCE: Final = 16
"""With more, their views would go out in long bursts, and every step of a page wait for one."""

logger = logging.getLogger(__name__)


@contextmanager
def failure_as_lag() -> Iterator[None]:
    """Count the time from a write that the database fails until the next that it takes."""
    try:
        yield
    except (InterfaceError, OperationalError):
        lag.meter.note_failure()
        raise
    lag.meter.note_success()


class Database:
    """Runs database work off the event loop.

    Each thread keeps its connection. SQLite has one writer, so it gets one thread.
    """

    def __init__(self, is_for_tables: bool = True) -> None:
        """Only the waits of the tables' own work count as lag."""
        self._timed = lag.meter.waiting if is_for_tables else nullcontext
        self._threads = 4 if is_for_tables and connection.vendor != "sqlite" else 1
        self._executor = ThreadPoolExecutor(self._threads, thread_name_prefix="moves")
        self._places = asyncio.Semaphore(WRITES_AT_ONCE)
        self._writes: deque[tuple[Callable[[], Any], Future[Any]]] = deque()

    async def call(self, work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """Run the work on a database thread.

        The work must be safe to run twice, as a command is by its id or its seq.
        """
        loop = asyncio.get_running_loop()
        with self._timed():
            return await loop.run_in_executor(
                self._executor, _reconnecting, lambda: work(*arguments)
            )

    async def write(self, work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """Run work that writes in a transaction of its own.

        A commit waits for the disk. On SQLite, the writes that queue up meanwhile share the next
        commit, as PostgreSQL's do by themselves. None is answered until that is on the disk.
        """
        with self._timed(), failure_as_lag():
            async with self._places:
                if self._threads > 1:
                    return await self.call(work, *arguments)
                answer: Future[Result] = Future()
                self._writes.append((lambda: work(*arguments), answer))
                self._executor.submit(self._commit_through, answer)
                return await asyncio.wrap_future(answer)

    def _commit_through(self, answer: Future[Any]) -> None:
        """Commit queued writes until this one is done.

        If it shared an earlier commit, later writes wait their turn behind any reads.
        """
        while not answer.done():
            self._commit_writes()

    def _commit_writes(self) -> None:
        taken = [self._writes.popleft() for _ in range(len(self._writes))]
        writes = [(work, answer) for work, answer in taken if answer.set_running_or_notify_cancel()]
        outcomes = _together([work for work, _answer in writes]) if len(writes) > 1 else None
        for number, (work, answer) in enumerate(writes):
            outcome = outcomes[number] if outcomes else _alone(work)
            if isinstance(outcome, Exception):
                answer.set_exception(outcome)
            else:
                answer.set_result(outcome)

    async def close_connections(self) -> None:
        everyone = Barrier(self._threads, timeout=CLOSING_SECONDS)

        def close() -> None:
            connection.close()
            everyone.wait()

        await asyncio.gather(*(self.call(close) for _ in range(self._threads)))


def _together(works: list[Callable[[], Any]]) -> list[Any] | None:
    """Run the writes in one transaction, and return each one's result or refusal.

    If any fails, nothing is written and it returns None.
    """

    def attempt(work: Callable[[], Any]) -> Any:
        try:
            return work()
        except Refused as refusal:
            return refusal

    try:
        with transaction.atomic():
            outcomes = [attempt(work) for work in works]
            if not transaction.get_rollback():
                return outcomes
    except Exception as error:  # noqa: BLE001
        logger.warning("A shared commit failed with %s", type(error).__name__)
    return None


def _alone(work: Callable[[], Any]) -> Any:
    """Run one write, and return its result or the exception that it raised."""
    try:
        return _reconnecting(work)
    except Exception as error:  # noqa: BLE001
        return error


def _reconnecting(work: Callable[[], Result]) -> Result:
    try:
        return work()
    except (InterfaceError, OperationalError):
        connection.close()
        # After PostgreSQL restarts, the pool's other connections are dead too.
        if pool := getattr(connection, "pool", None):
            pool.check()
        return work()
