"""Sending announcements and maintenance to open sockets, and closing those of former staff."""

from collections.abc import Callable

from games.live.database import Database
from games.live.viewer import Viewer
from games.tables.store import notices
from games.tables.store.lookups import overseers_among
from games.tables.wire.messages import CloseCode, Notices, encode


class NoticeBroadcaster:
    def __init__(self, database: Database, viewers: Callable[[], list[Viewer]]) -> None:
        self._database = database
        self._viewers = viewers
        self._notices = Notices()

    async def greet(self, viewer: Viewer) -> None:
        if self._notices != Notices():
            await viewer.deliver(encode(self._notices))

    async def poll(self) -> None:
        await self._announce(await self._database.call(_read_notices))
        await self._dismiss_former_staff()

    async def _announce(self, latest: Notices) -> None:
        if latest != self._notices:
            self._notices, message = latest, encode(latest)
            for viewer in self._viewers():
                await viewer.deliver(message)

    async def _dismiss_former_staff(self) -> None:
        if overseers := {each: each.staff_id for each in self._viewers() if each.staff_id}:
            allowed = await self._database.call(overseers_among, overseers.values())
            for viewer, user_id in overseers.items():
                if user_id not in allowed:
                    await viewer.dismiss(CloseCode.NOT_SEATED)


def _read_notices() -> Notices:
    return Notices([each.texts for each in notices.announcements()], notices.is_maintenance())
