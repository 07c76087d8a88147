"""The baseline: a bare Channels consumer under stock Daphne, with no rules, database or sign-in.

It answers a move as a table does, with a message of a view's size to each seat and a short one to
the sender. It has no channel layer, which would make it several times slower.
"""

from collections import defaultdict
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

settings.configure()

_tables: dict[str, list["Relay"]] = defaultdict(list)


class Relay(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        self._view = "x" * int(self.scope["query_string"])
        self._table = _tables[self.scope["path"]]
        self._table.append(self)
        await self.accept()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        for seat in self._table:
            await seat.send(self._view)
        await self.send('{"type":"done","id":"0-00"}')


application: Any = Relay.as_asgi()
