"""One hub for each process. It keeps a session for every table that has a socket here."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, Final

from django.db import Error as DatabaseError

from accounts.services.club import kept_out_among
from accounts.services.sanctions import NO_PLAY, sanction_on
from games.live import metrics
from games.live.background.clocks import correct_clocks
from games.live.background.heartbeat import Heartbeat
from games.live.background.notices import NoticeBroadcaster
from games.live.background.relay import Relay
from games.live.background.sign_ins import dismiss_signed_out
from games.live.background.supervision import keep_running
from games.live.bot_pool import BotPool
from games.live.bot_worker import BotAnswer
from games.live.database import Database
from games.live.driver import Driver
from games.live.session import TableSession
from games.live.viewer import Viewer
from games.rules.refusals import Refused
from games.rules.views import view_of
from games.tables import services
from games.tables.engine.decisions.turns import check_turn
from games.tables.engine.refusals import TableReason
from games.tables.engine.schedule import needs_master
from games.tables.signals import table_changed
from games.tables.store import presence, pulses, revisions
from games.tables.store.lookups import table_for_socket

REFRESHES_AT_ONCE: Final = 4

logger = logging.getLogger(__name__)


class Hub:
    def __init__(self, database: Database, bots: BotPool) -> None:
        self.database = database
        self._bots = bots
        self._heartbeat = Heartbeat(self.database)
        self._relay = Relay(self._heartbeat.process, self._mark_stale)
        self._sessions: dict[int, TableSession] = {}
        self._drivers: dict[int, asyncio.Task[None]] = {}
        self._sockets: Counter[int] = Counter()
        self._audiences: dict[int, int] = {}
        self._notices = NoticeBroadcaster(self.database, self._viewers)
        self._gone: asyncio.Queue[tuple[int, str]] = asyncio.Queue()
        self._stale: set[int] = set()
        self._has_stale = asyncio.Event()

    async def run(self) -> None:
        """Run the hub's background jobs until cancelled."""
        loop = asyncio.get_running_loop()

        def on_table_changed(table_id: int, **_: Any) -> None:
            loop.call_soon_threadsafe(self._mark_stale, table_id)
            loop.call_soon_threadsafe(self._relay.announce, table_id)

        table_changed.connect(on_table_changed)
        metrics.TABLES.set_function(lambda: len(self._sessions))
        self._bots.warm_up()
        jobs: list[Callable[[], Awaitable[None]]] = [
            self._poll,
            self._heartbeat.watch_loop,
            self._refresh_stale,
            self._record_partings,
            partial(correct_clocks, self._heartbeat, lambda: list(self._sessions.values())),
            partial(dismiss_signed_out, self.database, self._viewers),
            *self._relay.jobs(),
        ]
        try:
            await asyncio.gather(*map(keep_running, jobs))
        finally:
            table_changed.disconnect(on_table_changed)
            for driver in self._drivers.values():
                driver.cancel()
            await asyncio.gather(*self._drivers.values(), return_exceptions=True)
            self._bots.close()
            await self.database.close_connections()

    async def join(self, code: str, viewer: Viewer) -> TableSession:
        """Give the viewer their seat's socket, and send them their view. `part` undoes it."""
        await self._heartbeat.uptime()
        try:
            table_id = await self.database.write(self._claim_seat, code, viewer)
            session = await self._open_session(table_id, viewer)
        except BaseException:
            self._vacate(viewer)
            raise
        self._relay.announce(table_id)
        await self._notices.greet(viewer)
        return session

    async def _open_session(self, table_id: int, viewer: Viewer) -> TableSession:
        if table_id not in self._sessions:
            state = await self.database.call(services.load, table_id)
            fresh = TableSession(state, self.database, self._heartbeat, self._relay.announce)
            if self._sessions.setdefault(table_id, fresh) is fresh:
                driver = Driver(fresh, self._bots, self._heartbeat)
                self._drivers[table_id] = asyncio.create_task(keep_running(driver.run))
        session = self._sessions[table_id]
        self._sockets[table_id] += 1
        try:
            if viewer.is_spectator and not session.admits(viewer):
                raise Refused(TableReason.NOT_SEATED)
            await session.refresh(newcomer=viewer)
        except BaseException:
            self._release(session, viewer)
            raise
        return session

    def part(self, session: TableSession, viewer: Viewer) -> None:
        self._release(session, viewer)
        self._vacate(viewer)

    def _vacate(self, viewer: Viewer) -> None:
        if viewer.user_id:
            self._gone.put_nowait((viewer.user_id, viewer.socket_id))

    async def _record_partings(self) -> None:
        """Store each socket's departure, and retry if that fails.

        Until it is stored, the player would seem present for as long as this process lives.
        """
        while parting := await self._gone.get():
            try:
                table_id = await self.database.call(presence.disconnect, *parting)
            except DatabaseError:
                self._gone.put_nowait(parting)
                await asyncio.sleep(pulses.BEAT_SECONDS)
                continue
            if table_id:
                self._mark_stale(table_id)
                self._relay.announce(table_id)

    async def hints(self, session: TableSession, user_id: int, turn: int) -> BotAnswer:
        """Return hints for the user's turn, with the reason only if they are alone with bots."""
        state = session.state
        if (seat := state.seat_of(user_id)) is None:
            raise Refused(TableReason.NOT_SEATED)
        if not state.terms.allows_help:
            raise Refused(TableReason.NO_HELP)
        view = view_of(check_turn(state, seat, turn), seat)
        answer = await self._bots.answer(view, state.hint_level, wants_hints=True)
        return answer if len(state.people) == 1 else answer._replace(why=None)

    async def is_suspended(self, user_id: int) -> bool:
        """Whether staff keep the user from playing. It only words a farewell, so it never fails."""
        with suppress(DatabaseError):
            return bool(await self.database.call(sanction_on, user_id, *NO_PLAY))
        return False

    def _claim_seat(self, code: str, viewer: Viewer) -> int:
        if kept_out_among([viewer.sign_in.user_id if viewer.sign_in else None]):
            raise Refused(TableReason.NOT_SEATED)
        if (table := table_for_socket(code)) is None:
            raise Refused(TableReason.NOT_SEATED)
        table_id, is_open = table
        if not is_open:
            raise Refused(TableReason.TABLE_CLOSED)
        seat = table_id, viewer.user_id, viewer.socket_id, self._heartbeat.process
        if not (viewer.is_spectator or presence.connect(*seat)):
            raise Refused(TableReason.NOT_SEATED)
        return table_id

    def _release(self, session: TableSession, viewer: Viewer) -> None:
        table_id = session.state.id
        session.viewers.discard(viewer)
        self._sockets[table_id] -= 1
        self._drop_if_idle(table_id)

    def _drop_if_idle(self, table_id: int) -> None:
        """A round against `master` is driven to its end. The sweep would play a weaker bot."""
        if not (self._sockets[table_id] or needs_master(self._sessions[table_id].state)):
            del self._sockets[table_id], self._sessions[table_id]
            self._drivers.pop(table_id).cancel()

    def _mark_stale(self, table_id: int) -> None:
        if table_id in self._sessions:
            self._stale.add(table_id)
            self._has_stale.set()

    async def _refresh_stale(self) -> None:
        """Refresh the tables that changed elsewhere.

        It takes a few at a time, so that moves need not queue behind a thousand reads.
        """
        while await self._has_stale.wait():
            some = [self._stale.pop() for _ in range(min(REFRESHES_AT_ONCE, len(self._stale)))]
            if not self._stale:
                self._has_stale.clear()
            refreshes = (self._sessions[each].refresh() for each in some if each in self._sessions)
            for error in await asyncio.gather(*refreshes, return_exceptions=True):
                if error:
                    logger.error("A table was not refreshed; the poll will retry", exc_info=error)

    def _viewers(self) -> list[Viewer]:
        return [each for session in self._sessions.values() for each in session.viewers]

    async def _record_audiences(self) -> None:
        """Store the numbers of spectators that have changed since the last poll.

        Nobody need sign in to watch, so their coming and going must not each cost a write.
        """
        sizes = {pk: size for pk, each in self._sessions.items() if (size := each.spectators)}
        changed = {
            table_id: sizes.get(table_id, 0)
            for table_id in sizes.keys() | self._audiences.keys()
            if sizes.get(table_id) != self._audiences.get(table_id)
        }
        if changed:
            await self.database.write(revisions.record_audiences, self._heartbeat.process, changed)
        self._audiences = sizes

    async def _poll(self) -> None:
        """Keep the pulse fresh, and look for tables that have changed.

        Announcements may be lost, and a process that dies makes none.
        """
        last_beat = None
        while True:
            try:
                beat = await self._heartbeat.beat()
                await self._notices.poll()
                await self._record_audiences()
                heads = await self.database.call(revisions.heads, list(self._sessions))
            except DatabaseError as error:
                logger.warning("The database is out of reach: %r", error)
            else:
                for table_id, (seq, rev) in heads.items():
                    session = self._sessions.get(table_id)
                    if session and (
                        beat != last_beat or seq > session.state.seq or rev != session.roster.rev
                    ):
                        self._mark_stale(table_id)
                last_beat = beat
            for table_id in [pk for pk, count in self._sockets.items() if not count]:
                self._drop_if_idle(table_id)
            await asyncio.sleep(pulses.BEAT_SECONDS)
