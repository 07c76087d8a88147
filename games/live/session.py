"""One table as this process knows it, and the sockets that it keeps up to date."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from django.db import Error as DatabaseError
from msgspec.structs import replace

from games.live import metrics
from games.live.background.heartbeat import Heartbeat
from games.live.database import Database
from games.live.requests import MAX_SPECTATORS
from games.live.table_chat import TableChat
from games.live.viewer import Viewer
from games.rules.refusals import Refused
from games.series.services import count_stand_in
from games.tables import lag, services
from games.tables.clock import now_ms
from games.tables.engine.commands import Command
from games.tables.engine.events import (
    Ended,
    Event,
    RoundBegan,
    Sat,
    Settled,
    SpectatorNamed,
    Withdrew,
)
from games.tables.engine.state import TableState
from games.tables.store import chat, revisions
from games.tables.store.chat import EmoteName, Phrase
from games.tables.store.log import Change
from games.tables.store.roster import Roster, read_roster
from games.tables.wire.messages import CloseCode, encode
from games.tables.wire.table_view import TableViews


class TableSession:
    """A table's cached state and its sockets.

    The cache may be behind the log. A commit against a stale one catches up and tries again.
    """

    def __init__(
        self,
        state: TableState,
        database: Database,
        heartbeat: Heartbeat,
        announce: Callable[[int], None],
    ) -> None:
        self.state = state
        self.roster = Roster(rev=-1, people={})
        self._chat = TableChat(database)
        self.made_last_change = False
        self.viewers: set[Viewer] = set()
        self._database = database
        self._heartbeat = heartbeat
        self._announce = announce
        self._lock = asyncio.Lock()
        self._changed: asyncio.Future[None] = asyncio.Future()

    async def submit(self, actor: int | None, command: Command, command_id: str = "") -> None:
        started = time.perf_counter()
        async with self._lock:
            uptime = await self._heartbeat.uptime()
            change = await self._database.write(
                services.commit, self.state, actor, command, command_id, uptime
            )
            self.made_last_change = True
            self._adopt(change.state)
            if any(
                isinstance(event, Sat | Withdrew | SpectatorNamed | RoundBegan | Settled | Ended)
                for event in change.events
            ):
                await self._read_people()
            await self._send_views(change.events)
        seconds = time.perf_counter() - started
        metrics.COMMITS.observe(seconds)
        lag.meter.note_move(1000 * seconds)
        self._announce(self.state.id)

    async def refresh(self, newcomer: Viewer | None = None) -> None:
        """Read what has changed elsewhere. A newcomer joins after the read that knows of it."""
        async with self._lock:
            try:
                change, roster, lines = await self._database.call(
                    _read, self.state, self.roster.rev, self._chat.last_line_id
                )
            except Refused:
                # The table has been set aside.
                self._adopt(replace(self.state, is_closed=True))
                for viewer in [*self.viewers, *filter(None, [newcomer])]:
                    await self._dismiss(viewer, CloseCode.TABLE_CLOSED)
                return
            await self._chat.send(lines, self.viewers, self.state.terms)
            if newcomer:
                self.viewers.add(newcomer)
            is_news = bool(newcomer or change.events) or not roster.looks_like(self.roster)
            if change.events:
                self.made_last_change = False
            self.roster = roster
            self._adopt(change.state)
            if is_news:
                await self._send_views(change.events)
            if newcomer and newcomer in self.viewers:
                await self._chat.recall(newcomer, self.state.terms)

    async def say(self, user_id: int, phrase: Phrase | None, text: str, command_id: str) -> None:
        await self._database.write(chat.say, self.state, user_id, phrase, text, command_id)
        self._announce(self.state.id)
        await self.refresh()

    async def send_emote(self, user_id: int, emote: EmoteName, to: int, command_id: str) -> None:
        await self._database.write(chat.send_emote, self.state, user_id, emote, to, command_id)
        self._announce(self.state.id)
        await self.refresh()

    async def count_stand_in(self, state: TableState) -> None:
        await self._database.call(count_stand_in, state.known_round_id)

    def admits(self, spectator: Viewer) -> bool:
        """Whether there is a place for this spectator.

        Staff may watch any table but one whose cards others have yet to play.
        """
        if spectator.staff_id:
            return not self.state.terms.shares_its_cards
        return self.state.terms.allows_company and self.spectators < MAX_SPECTATORS

    def named_spectator(self, viewer: Viewer) -> int:
        """Return the spectator's user id if they have given their name here, and else 0."""
        user_id = viewer.sign_in.user_id if viewer.sign_in else 0
        return user_id if user_id in self.state.hosting.spectators else 0

    @property
    def spectators(self) -> int:
        """How many watch through this process, apart from staff who oversee the table."""
        return sum(viewer.is_spectator and not viewer.staff_id for viewer in self.viewers)

    async def send_deal_frame(self) -> None:
        async with self._lock:
            await self._send_views(())

    async def sleep_until(self, at_ms: int) -> bool:
        """Sleep until then and return True, or return False as soon as the state is read or
        changed.
        """
        changed = self._changed
        while not changed.done() and (left_ms := at_ms - now_ms()) > 0:
            await asyncio.wait([changed], timeout=left_ms / 1000)
        return not changed.done()

    async def _read_people(self) -> None:
        """Read the roster again after a move.

        If that fails the move still stands, and the poll reads it later.
        """
        rev, self.roster = self.roster.rev, self.roster._replace(rev=-1)
        with suppress(DatabaseError):
            roster = await self._database.call(
                read_roster, self.state.id, self.state.hosting.spectators
            )
            self.roster = roster._replace(rev=rev)

    def _adopt(self, state: TableState) -> None:
        self.state = state
        self._changed.set_result(None)
        self._changed = asyncio.Future()

    async def _send_views(self, events: Sequence[Event]) -> None:
        state, public = self.state, ""
        views = TableViews(state, self.roster, events, now_ms())
        seats = {user_id: seat for seat, user_id in state.people.items()}
        for viewer in list(self.viewers):
            seat, person = seats.get(viewer.user_id), self.roster.people.get(viewer.user_id)
            if state.is_closed:
                await self._dismiss(viewer, CloseCode.TABLE_CLOSED)
            elif viewer.is_spectator and (user_id := self.named_spectator(viewer)):
                await viewer.deliver(encode(views.of_spectator(user_id)))
            elif viewer.is_spectator:
                public = public or encode(views.public)
                await viewer.deliver(public)
            elif person is None or (seat is None and viewer.user_id not in state.joiners):
                await self._dismiss(viewer, CloseCode.NOT_SEATED)
            elif person.socket_id != viewer.socket_id:
                await self._dismiss(viewer, CloseCode.REPLACED)
            else:
                view = views.of_joiner(viewer.user_id) if seat is None else views.of(seat)
                await viewer.deliver(encode(view))

    async def _dismiss(self, viewer: Viewer, code: CloseCode) -> None:
        self.viewers.discard(viewer)
        await viewer.dismiss(code)


def _read(state: TableState, rev: int, last_line: int) -> tuple[Change, Roster, list[chat.Line]]:
    """Read what is new at a table: log entries, the roster and chat."""
    seq, _rev = revisions.heads([state.id])[state.id]
    change = Change(state, []) if seq == state.seq else services.catch_up(state)
    roster = read_roster(state.id, change.state.hosting.spectators)
    return change, roster, [] if roster.rev == rev else chat.lines_after(state.id, last_line)
