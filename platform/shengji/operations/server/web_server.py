"""Daphne, with the bounds that it lacks and a stop that lets players go on elsewhere."""

import asyncio
import logging
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Final

from twisted.internet.error import ReactorNotRunning

from daphne.server import Server  # isort: skip # It must install its reactor before Twisted does.
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet.defer import Deferred
from twisted.logger import LogLevel, globalLogPublisher

from games.live import metrics
from games.live.requests import MAX_FRAME_BYTES, MAX_WAITING_MESSAGES
from games.tables.wire.messages import CloseCode
from shengji.operations.server import interpreter

BACKLOG: Final = 1024
MOST_FILES: Final = 65_536
DRAINING_SECONDS: Final = 8
TOO_LARGE: Final = "The request is larger than 1 MB. 请求超过了 1 MB。"

logger = logging.getLogger(__name__)


class _Socket(WebSocketProtocol):  # type: ignore[misc]
    """A socket that is dropped if it floods or stops reading.

    It is its transport's producer, which Twisted pauses when 64 kB wait to be sent.
    """

    def onOpen(self) -> None:
        super().onOpen()
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, streaming=True)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if self.application_queue.qsize() < MAX_WAITING_MESSAGES:
            super().onMessage(payload, isBinary)
        else:
            self._drop("flood")

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """Write at once if nothing is waiting, as asyncio's own transports do.

        Twisted would ask to be told when it may write, which costs several times the write.
        """
        transport = self.transport
        if self.state == self.STATE_OPEN and not (transport.dataBuffer or transport._tempDataLen):
            sent = transport.writeSomeData(data) if transport.connected else 0
            data = data[sent:] if isinstance(sent, int) else data
        if data:
            super().sendData(data, sync, chopsize)

    def pauseProducing(self) -> None:
        self._drop("not_reading")

    def resumeProducing(self) -> None:
        """Nothing was paused."""

    def stopProducing(self) -> None:
        """The socket hears of its own end."""

    def _drop(self, cause: str) -> None:
        if self.state == self.STATE_OPEN:
            metrics.DROPPED.labels(cause).inc()
            self.dropConnection(abort=True)


class _Request(WebRequest):  # type: ignore[misc]
    """A request whose body has a limit.

    Twisted would spool a body of any size to disk before Django saw it.
    """

    _received = 0

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if self._received <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            super().handleContentChunk(data)

    def process(self) -> Any:
        if self._received <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return super().process()
        self.setResponseCode(413)
        self.setHeader("Content-Type", "text/plain; charset=utf-8")
        self.write(TOO_LARGE.encode())
        return self.finish()

    def handle_exception(self, exception: BaseException) -> None:
        """Cut the connection if a download fails midway, so that it cannot pass for whole."""
        if self._response_started:
            self.transport.abortConnection()
        else:
            super().handle_exception(exception)


class WebServer(Server):  # type: ignore[misc]
    def __init__(
        self, application: Any, endpoint: str, on_listening: Callable[[int], None]
    ) -> None:
        super().__init__(
            application,
            endpoints=[f"{endpoint}:backlog={BACKLOG}"],
            ready_callable=self._prepare,
            websocket_timeout=-1,
            websocket_max_message_size=MAX_FRAME_BYTES,
            websocket_max_frame_size=MAX_FRAME_BYTES,
        )
        self.failure: str | None = None
        self._on_listening = on_listening
        self._ports: list[Any] = []

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        self._ports.append(port)
        self._on_listening(port.getHost().port)

    def listen_error(self, failure: Any) -> None:
        """Keep the failure and stop. Daphne would only log it."""
        self.failure = str(getattr(failure.value, "socketError", failure.value))
        self.stop()

    def kill_all_applications(self) -> Any:
        """Stop gently.

        Daphne would cut off every request, and leave sockets to find out by themselves.
        """
        return Deferred.fromFuture(asyncio.ensure_future(self._drain()))

    def _prepare(self) -> None:
        build = self.http_factory.buildProtocol

        def build_bounded(address: Any) -> Any:
            channel = build(address)
            channel.requestFactory = _Request
            return channel

        self.http_factory.buildProtocol, self.ws_factory.protocol = build_bounded, _Socket
        globalLogPublisher.addObserver(_log_failure)  # type: ignore[arg-type]
        _allow_many_files()
        interpreter.prepare()

    async def _drain(self) -> None:
        for port in self._ports:
            port.stopListening()
        for protocol in list(self.connections):
            if isinstance(protocol, _Socket) and protocol.state == protocol.STATE_OPEN:
                protocol.serverClose(int(CloseCode.TRY_AGAIN))
        running = [each.get("application_instance") for each in self.connections.values()]
        if running := [task for task in running if task]:
            _done, late = await asyncio.wait(running, timeout=DRAINING_SECONDS)
            for task in late:
                task.cancel()
            await asyncio.gather(*running, return_exceptions=True)


def _log_failure(event: dict[str, Any]) -> None:
    """Log an exception in the classes above, which Daphne would throw away with Twisted's log."""
    failure = event.get("log_failure")
    # A second signal, while the server is stopping, raises `ReactorNotRunning` and does no harm.
    if failure and event["log_level"] is LogLevel.critical and not failure.check(ReactorNotRunning):
        logger.error("The server failed", exc_info=failure.value)


def _allow_many_files() -> None:
    """Raise the limit on open files.

    At the limit, often 1,024, new sockets are dropped without a word.
    """
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = MOST_FILES if hard == resource.RLIM_INFINITY else min(hard, MOST_FILES)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
