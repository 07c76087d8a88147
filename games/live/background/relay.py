"""Telling other processes that a table has changed. It is only a hint: the poll backs it up."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Final

from channels.layers import BaseChannelLayer, get_channel_layer
from redis import RedisError

GROUP: Final = "tables"
TIMEOUT_SECONDS: Final = 1
RETRY_SECONDS: Final = 2
GAP_SECONDS: Final = 0.04
"""Changes that come this close together share a message, which costs as much as a move's write."""

logger = logging.getLogger(__name__)


class Relay:
    """Passes the ids of changed tables between processes.

    With no channel layer there are no other processes, and it does nothing.
    """

    def __init__(self, process: str, on_heard: Callable[[int], None]) -> None:
        self._process = process
        self._on_heard = on_heard
        self._layer = get_channel_layer()
        self._unsent: set[int] = set()
        self._has_unsent = asyncio.Event()

    def announce(self, table_id: int) -> None:
        """Queue the table's id for publishing.

        It returns at once, so that no move waits on Redis.
        """
        if self._layer:
            self._unsent.add(table_id)
            self._has_unsent.set()

    def jobs(self) -> list[Callable[[], Awaitable[None]]]:
        layer = self._layer
        return [partial(self._publish, layer), partial(self._listen, layer)] if layer else []

    async def _publish(self, layer: BaseChannelLayer) -> None:
        while await self._has_unsent.wait():
            message = {"type": "changed", "from": self._process, "tables": list(self._unsent)}
            self._unsent.clear()
            self._has_unsent.clear()
            try:
                async with asyncio.timeout(TIMEOUT_SECONDS):
                    await layer.group_send(GROUP, message)
            except (RedisError, OSError) as error:
                await self._back_off(error)
            await asyncio.sleep(GAP_SECONDS)

    async def _listen(self, layer: BaseChannelLayer) -> None:
        """Hear other processes' announcements.

        Once it has subscribed, the layer reconnects by itself.
        """
        channel = ""
        while True:
            try:
                channel = channel or await layer.new_channel()
                await layer.group_add(GROUP, channel)
                while message := await layer.receive(channel):
                    if message["from"] != self._process:
                        for table_id in message["tables"]:
                            self._on_heard(table_id)
            except (RedisError, OSError) as error:
                await self._back_off(error)

    async def _back_off(self, error: Exception) -> None:
        logger.warning("Redis is out of reach, so tables rely on the poll: %r", error)
        await asyncio.sleep(RETRY_SECONDS)
