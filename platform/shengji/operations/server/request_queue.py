"""Serving pages beside the tables, in one process."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from typing import Any, Final

from shengji.operations.probes import PROBES

PAGES_AT_ONCE: Final = 3
TURN_SECONDS: Final = 0.5

Application = Callable[[Any, Any, Any], Awaitable[None]]


class RequestQueue:
    """Lets HTTP requests begin a few at a time.

    Django gives each request a thread, and a crowd of those would starve the moves. A slow request,
    such as a download, gives up its turn.
    """

    def __init__(self, django: Application) -> None:
        self._django = django
        self._turns = asyncio.Semaphore(PAGES_AT_ONCE)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        async with nullcontext() if scope["path"] in PROBES else self._turns:
            request = asyncio.ensure_future(self._django(scope, receive, send))
            await asyncio.wait([request], timeout=TURN_SECONDS)
        # Daphne cancels a request 10 seconds after its visitor has gone. That cannot stop the
        # view's thread, but it would stop Django from returning that thread's connection.
        await asyncio.shield(request)
