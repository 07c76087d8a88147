"""What every socket of the site does: it learns who has opened it, and is held to the limits."""

import logging
from contextlib import ExitStack, suppress
from typing import Any

from autobahn.exception import Disconnected
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import Error as DatabaseError

from accounts.auth.sessions import SignIn, sign_in_of
from common.scopes import cookies_of
from games.live import metrics
from games.live.database import Database
from games.live.rate_limits import counted_socket
from games.tables.wire.messages import CloseCode

logger = logging.getLogger(__name__)


class SiteConsumer(AsyncWebsocketConsumer):
    def __init__(self, database: Database) -> None:
        super().__init__()
        self.sign_in: SignIn | None = None
        self._database = database
        self._is_open = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Serve the socket to its end.

        Channels' own loop makes a task for each message, and queues for the pages' thread.
        """
        self.scope, self.base_send = scope, send
        await receive()
        # Accepting first is the only way to tell a browser why it is turned away.
        await self.accept()
        self._is_open = True
        with ExitStack() as stack:
            stack.callback(setattr, self, "_is_open", False)
            try:
                await self._admit(stack)
            except DatabaseError as error:
                logger.warning("A socket found the database out of reach: %r", error)
                await self.dismiss(CloseCode.TRY_AGAIN)
            while (message := await receive())["type"] == "websocket.receive":
                await self.receive(message.get("text"), message.get("bytes"))

    async def _admit(self, stack: ExitStack) -> None:
        session_key = cookies_of(self.scope).get(settings.SESSION_COOKIE_NAME, "")
        if session_key.isascii() and session_key.isalnum():
            self.sign_in = await self._database.call(sign_in_of, session_key)
        if stack.enter_context(counted_socket(self.counted_as())):
            await self.begin(stack)
        else:
            await self.drop("too_many_sockets")

    def counted_as(self) -> int | str:
        """Return the account or the address whose limits this socket counts against."""
        raise NotImplementedError

    async def begin(self, stack: ExitStack) -> None:
        """Start serving it. The stack is closed when the socket ends, however it does."""
        raise NotImplementedError

    @property
    def address(self) -> str:
        return str((self.scope.get("client") or [""])[0])

    async def deliver(self, text: str) -> None:
        if self._is_open:
            # Daphne raises this while a socket is closing, before it says that it has closed.
            with suppress(Disconnected):
                await self.send(text)

    async def dismiss(self, code: CloseCode) -> None:
        if self._is_open:
            self._is_open = False
            await self.close(int(code))

    async def drop(self, cause: str) -> None:
        if self._is_open:
            metrics.DROPPED.labels(cause).inc()
            await self.dismiss(CloseCode.TOO_MANY)
