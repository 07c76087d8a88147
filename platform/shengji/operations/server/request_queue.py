"""Serving pages beside the tables, in one process, and refusing those that it cannot serve."""

import asyncio
import logging
from collections import Counter, deque
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from enum import IntEnum, auto
from typing import Any, Final, NamedTuple

from common.scopes import cookies_of
from games.live import metrics
from games.tables import lag
from games.tables.middleware import pass_in
from shengji.operations.probes import PROBES
from shengji.operations.server.busy_page import send_busy_page

TURNS: Final = 2
"""Django gives each request a thread, and more of those would only starve the moves."""
TURN_SECONDS: Final = 0.5
"""A slow request, such as a download, then gives up its turn."""
MOST_IN_PROGRESS: Final = 12
SPARE_FOR_SEATED: Final = 3
MOST_WAITING: Final = 500
BACKLOG_SECONDS: Final = 1.5
"""A lane of pages or files takes no more while its first has waited this long."""
PATIENCE_SECONDS: Final = 3.5
FORM_PATIENCE_SECONDS: Final = 15
"""A page tries again by itself, but a form has to be sent again by hand."""
PAGES_A_PASS: Final = 2
FILES_A_PASS: Final = 128
"""Past these, a seated player waits like anyone else."""
PROBES_AT_ONCE: Final = 2
WARN_EVERY_SECONDS: Final = 60
SEATED_PAGES: Final = ("/t/", "/tables/mine/", "/tournaments/reminders/")
FILES: Final = ("/static/", "/words.js")

Application = Callable[[Any, Any, Any], Awaitable[None]]

logger = logging.getLogger(__name__)


class Lane(IntEnum):
    """In the order in which they are served."""

    SEATED = auto()
    """Only this lane's waits are lag. Nobody can queue enough here to stop the clocks alone."""
    SEATED_FILES = auto()
    FILES = auto()
    FORMS = auto()
    """These last two take turns, so that a rush of sign-ins keeps nobody from the lobby."""
    PAGES = auto()


class _Waiter(NamedTuple):
    since: float
    turn: asyncio.Future[None]


class RequestQueue:
    def __init__(self, django: Application) -> None:
        self._django = django
        self._lanes: dict[Lane, deque[_Waiter]] = {lane: deque() for lane in Lane}
        self._turns = self._in_progress = 0
        self._may_warn_at = 0.0
        self._by_pass: Counter[tuple[str, bool]] = Counter()
        self._probing = {path: asyncio.Semaphore(PROBES_AT_ONCE) for path in PROBES}

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["path"] in PROBES:
            await asyncio.shield(self._probe(scope, receive, send))
            return
        is_file = scope["path"].startswith(FILES)
        held = (
            pass_in(cookies_of(scope))
            if is_file or scope["path"].startswith(SEATED_PAGES)
            else None
        )
        key = held or "", is_file
        if not held or self._by_pass[key] >= (FILES_A_PASS if is_file else PAGES_A_PASS):
            lane = Lane.FORMS if scope["method"] == "POST" else Lane.PAGES
            await self._serve(Lane.FILES if is_file else lane, scope, receive, send)
            return
        self._by_pass[key] += 1
        try:
            with nullcontext() if is_file else lag.meter.waiting():
                await self._serve(
                    Lane.SEATED_FILES if is_file else Lane.SEATED, scope, receive, send
                )
        finally:
            self._by_pass[key] -= 1
            if not self._by_pass[key]:
                del self._by_pass[key]

    async def _probe(self, scope: Any, receive: Any, send: Any) -> None:
        """A probe waits behind no page, but only behind its own kind."""
        places = self._probing[scope["path"]]
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await places.acquire()
        except TimeoutError:
            await send_busy_page(scope, send)
            return
        try:
            await self._django(scope, receive, send)
        finally:
            places.release()

    async def _serve(self, lane: Lane, scope: Any, receive: Any, send: Any) -> None:
        # Daphne cancels a request 10 seconds after its visitor has gone. That cannot stop the
        # view's thread, but it would stop Django from returning that thread's connection.
        await asyncio.shield(self._wait_and_run(lane, scope, receive, send))

    async def _wait_and_run(self, lane: Lane, scope: Any, receive: Any, send: Any) -> None:
        is_form = scope["method"] == "POST" and not scope["path"].startswith(FILES)
        if not await self._take_turn(lane, is_form):
            self._note_refusal()
            await send_busy_page(scope, send)
            return
        request = asyncio.ensure_future(self._django(scope, receive, send))
        try:
            await asyncio.wait([request], timeout=TURN_SECONDS)
            self._turns -= 1
            self._give_turns()
            await request
        finally:
            self._in_progress -= 1
            self._give_turns()

    def _note_refusal(self) -> None:
        metrics.BUSY.inc()
        if (now := asyncio.get_running_loop().time()) >= self._may_warn_at:
            self._may_warn_at = now + WARN_EVERY_SECONDS
            logger.warning("There are more requests than the site can serve. Some are refused.")

    async def _take_turn(self, lane: Lane, is_form: bool) -> bool:
        loop, waiting = asyncio.get_running_loop(), self._lanes[lane]
        is_patient = is_form or lane <= Lane.SEATED_FILES
        is_backed_up = bool(waiting) and loop.time() - waiting[0].since > BACKLOG_SECONDS
        if len(waiting) >= MOST_WAITING or (is_backed_up and not is_patient):
            return False
        waiting.append(me := _Waiter(loop.time(), loop.create_future()))
        self._give_turns()
        if not me.turn.done():
            await asyncio.wait(
                [me.turn], timeout=FORM_PATIENCE_SECONDS if is_form else PATIENCE_SECONDS
            )
        if not me.turn.done():
            waiting.remove(me)
        return me.turn.done()

    def _give_turns(self) -> None:
        turns = 1 if lag.meter.is_strained else TURNS
        while self._turns < turns and (lane := next(filter(self._may_begin, self._lanes), None)):
            self._turns += 1
            self._in_progress += 1
            self._lanes[lane].popleft().turn.set_result(None)
            if lane >= Lane.FORMS:
                # It goes to the back, so that forms and pages take turns.
                self._lanes[lane] = self._lanes.pop(lane)

    def _may_begin(self, lane: Lane) -> bool:
        most = MOST_IN_PROGRESS + (SPARE_FOR_SEATED if lane <= Lane.SEATED_FILES else 0)
        return bool(self._lanes[lane]) and self._in_progress < most
