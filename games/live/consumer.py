"""A seat's or a spectator's socket. It checks each message and hands it to the hub."""

import logging
import secrets
from contextlib import suppress
from typing import Any

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error as DatabaseError
from msgspec import Struct

from accounts.auth.sessions import SignIn
from games.live import metrics, rate_limits, requests
from games.live.hub import Hub
from games.live.rate_limits import counted_socket
from games.live.requests import BadRequest
from games.live.session import TableSession
from games.rules.cards import format_cards
from games.rules.refusals import Refused
from games.tables.engine.refusals import TableReason
from games.tables.store.lookups import may_oversee
from games.tables.wire.messages import CloseCode, Done, Hints, Refusal, SocketReason, encode

logger = logging.getLogger(__name__)


class TableConsumer(AsyncWebsocketConsumer):
    # Sockets are reached through the hub: a subscription for each would cost more than the move.
    channel_layer_alias = "none"

    def __init__(
        self, hub: Hub, is_spectator: bool = False, wants_to_oversee: bool = False
    ) -> None:
        super().__init__()
        self._wants_to_oversee = wants_to_oversee
        self.user_id = 0
        self.is_spectator = is_spectator
        self.staff_id = 0
        self.sign_in: SignIn | None = None
        self.socket_id = secrets.token_hex(8)
        self._hub = hub
        self._session: TableSession | None = None
        self._is_open = False
        self._is_allowed = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Serve the socket, and tell the hub when it ends, however it does."""
        if (user := scope.get("user")) and user.pk:
            self.sign_in = SignIn(scope["session"].session_key, user.pk, user.password)
            self.user_id = 0 if self.is_spectator else user.pk
        who = self.user_id or (scope.get("client") or [""])[0]
        with counted_socket(who) as self._is_allowed, metrics.SOCKETS.track_inprogress():
            try:
                await super().__call__(scope, receive, send)
            finally:
                self._is_open = False
                if self._session:
                    self._hub.part(self._session, self)

    async def dispatch(self, message: Any) -> None:
        """Call the message's handler directly.

        Channels would first queue for the pages' thread, to tidy its connections.
        """
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        # Accepting first is the only way to tell a browser why it is turned away.
        await self.accept()
        self._is_open = True
        if not self._is_allowed:
            await self._drop("too_many_sockets")
            return
        if not (self.is_spectator or self.sign_in):
            # Not 4401, which tells a client to try again with the cookie that it has now.
            await self.deliver(encode(Refusal(None, SocketReason.SIGNED_OUT)))
            await self.dismiss(CloseCode.NOT_SEATED)
            return
        user = self.scope.get("user") if self._wants_to_oversee else None
        if user and await database_sync_to_async(may_oversee)(user):
            self.staff_id = user.pk
        try:
            self._session = await self._hub.join(self.scope["url_route"]["kwargs"]["code"], self)
        except Refused as refusal:
            is_closed = refusal.reason is TableReason.TABLE_CLOSED
            await self.dismiss(CloseCode.TABLE_CLOSED if is_closed else CloseCode.NOT_SEATED)
        except DatabaseError as error:
            logger.warning("A socket found the database out of reach: %r", error)
            await self.dismiss(CloseCode.TRY_AGAIN)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        who = self.user_id or self.socket_id
        if not rate_limits.FLOOD.allows(who):
            await self._drop("flood")
        elif self._session and self._is_open:
            frame = text_data if text_data is not None else bytes_data or b""
            reply = await self._reply(self._session, frame, rate_limits.REQUESTS.allows(who))
            if isinstance(reply, Refusal):
                metrics.REFUSALS.labels(reply.code).inc()
            await self.deliver(encode(reply))

    async def deliver(self, text: str) -> None:
        if self._is_open:
            # Daphne raises this while a socket is closing, before it says that it has closed.
            with suppress(Disconnected):
                await self.send(text)

    async def dismiss(self, code: CloseCode) -> None:
        is_unseated = self.user_id and code in (CloseCode.NOT_SEATED, CloseCode.TABLE_CLOSED)
        if is_unseated and self._is_open and await self._hub.is_barred(self.user_id):
            await self.deliver(encode(Refusal(None, TableReason.SUSPENDED)))
        if self._is_open:
            self._is_open = False
            await self.close(int(code))

    async def _drop(self, cause: str) -> None:
        if self._is_open:
            metrics.DROPPED.labels(cause).inc()
            await self.dismiss(CloseCode.TOO_MANY)

    async def _reply(self, session: TableSession, frame: str | bytes, is_allowed: bool) -> Struct:
        try:
            request = requests.parse_request(frame)
        except BadRequest as bad:
            return bad.refusal
        is_hint = isinstance(request, requests.Hint)
        if not is_allowed or (is_hint and not rate_limits.HINTS.allows(self.user_id)):
            return Refusal(request.id, SocketReason.TOO_FAST)
        try:
            if isinstance(request, requests.Hint):
                plays = await self._hub.hints(session, self.user_id, request.turn)
                return Hints(request.id, [format_cards(play) for play in plays])
            if self.is_spectator and not isinstance(request, requests.Ping):
                raise Refused(TableReason.NOT_SEATED)
            if isinstance(request, requests.Say):
                await session.say(self.user_id, request.phrase, request.text, request.id)
            elif isinstance(request, requests.SendEmote):
                await session.send_emote(self.user_id, request.emote, request.to, request.id)
            elif not isinstance(request, requests.Ping):
                await session.submit(self.user_id, request.command(), request.id)
        except Refused as refusal:
            return Refusal(request.id, refusal.reason)
        except DatabaseError as error:
            logger.warning("A move found the database out of reach: %r", error)
            return Refusal(request.id, SocketReason.UNAVAILABLE)
        return Done(request.id)
