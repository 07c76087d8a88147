"""A seat's or a spectator's socket. It checks each message and hands it to the hub."""

import logging
import secrets
from contextlib import ExitStack

from django.db import Error as DatabaseError
from msgspec import Struct

from games.live import metrics, rate_limits, requests
from games.live.hub import Hub
from games.live.requests import BadRequest
from games.live.session import TableSession
from games.live.sockets import SiteConsumer
from games.rules.cards import format_cards
from games.rules.refusals import Refused
from games.tables.engine.refusals import TableReason
from games.tables.store.lookups import overseers_among
from games.tables.wire.messages import CloseCode, Done, Hints, Refusal, SocketReason, encode

logger = logging.getLogger(__name__)


class TableConsumer(SiteConsumer):
    def __init__(
        self, hub: Hub, is_spectator: bool = False, wants_to_oversee: bool = False
    ) -> None:
        super().__init__(hub.database)
        self._wants_to_oversee = wants_to_oversee
        self.is_spectator = is_spectator
        self.user_id = self.staff_id = 0
        self.socket_id = secrets.token_hex(8)
        self._hub = hub
        self._session: TableSession | None = None

    def counted_as(self) -> int | str:
        return self.sign_in.user_id if self.sign_in and not self.is_spectator else self.address

    async def begin(self, stack: ExitStack) -> None:
        stack.enter_context(metrics.SOCKETS.track_inprogress())
        if self.sign_in is None and not self.is_spectator:
            # Not 4401, which tells a client to try again with the cookie that it has now.
            await self.deliver(encode(Refusal(None, SocketReason.SIGNED_OUT)))
            await self.dismiss(CloseCode.NOT_SEATED)
            return
        if self.sign_in and not self.is_spectator:
            self.user_id = self.sign_in.user_id
        if self.sign_in and self._wants_to_oversee:
            allowed = await self._database.call(overseers_among, [self.sign_in.user_id])
            self.staff_id = self.sign_in.user_id if allowed else 0
        try:
            self._session = await self._hub.join(self.scope["url_route"]["kwargs"]["code"], self)
            stack.callback(self._hub.part, self._session, self)
        except Refused as refusal:
            is_closed = refusal.reason is TableReason.TABLE_CLOSED
            await self.dismiss(CloseCode.TABLE_CLOSED if is_closed else CloseCode.NOT_SEATED)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        who = self.user_id or self.socket_id
        if not rate_limits.FLOOD.allows(who):
            await self.drop("flood")
        elif self._session and self._is_open:
            frame = text_data if text_data is not None else bytes_data or b""
            reply = await self._reply(self._session, frame, rate_limits.REQUESTS.allows(who))
            if isinstance(reply, Refusal):
                metrics.REFUSALS.labels(reply.code).inc()
            await self.deliver(encode(reply))

    async def dismiss(self, code: CloseCode) -> None:
        is_unseated = self.user_id and code in (CloseCode.NOT_SEATED, CloseCode.TABLE_CLOSED)
        if is_unseated and self._is_open and await self._hub.is_suspended(self.user_id):
            await self.deliver(encode(Refusal(None, TableReason.SUSPENDED)))
        await super().dismiss(code)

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
                hints = await self._hub.hints(session, self.user_id, request.turn)
                return Hints(request.id, [format_cards(play) for play in hints.moves], hints.why)
            if isinstance(request, requests.Say):
                speaker_id = session.named_spectator(self) if self.is_spectator else self.user_id
                await session.say(speaker_id, request.phrase, request.text, request.id)
            elif self.is_spectator and not isinstance(request, requests.Ping):
                raise Refused(TableReason.NOT_SEATED)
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
