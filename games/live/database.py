"""The threads on which moves reach the database, apart from those that serve pages."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from typing import Final, TypeVar, TypeVarTuple

from django.db import InterfaceError, OperationalError, connection

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

CLOSING_SECONDS: Final = 30


class Database:
    """Each thread keeps its connection. SQLite has one writer, so it gets one thread."""

    def __init__(self) -> None:
        self._threads = 1 if connection.vendor == "sqlite" else 4
        self._executor = ThreadPoolExecutor(self._threads, thread_name_prefix="moves")

    async def call(self, work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """The work must be safe to run twice, as a command is by its id or its seq."""
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._executor, _reconnecting, lambda: work(*arguments))

    async def close_connections(self) -> None:
        everyone = Barrier(self._threads, timeout=CLOSING_SECONDS)

        def close() -> None:
            connection.close()
            everyone.wait()

        await asyncio.gather(*(self.call(close) for _ in range(self._threads)))


def _reconnecting(work: Callable[[], Result]) -> Result:
    try:
        return work()
    except (InterfaceError, OperationalError):
        connection.close()
        # After PostgreSQL restarts, the pool's other connections are dead too.
        if pool := getattr(connection, "pool", None):
            pool.check()
        return work()
