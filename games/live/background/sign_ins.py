"""Closing the sockets of people who are no longer signed in."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Final

from django.db import Error as DatabaseError

from accounts.auth.sessions import ended_among
from games.live.database import Database
from games.live.session import Viewer
from games.tables.wire.messages import CloseCode

CHECK_EVERY_SECONDS: Final = 2
CHECKED_AT_ONCE: Final = 200
"""So that no move waits behind a query for thousands."""


async def dismiss_signed_out(database: Database, viewers: Callable[[], list[Viewer]]) -> None:
    """Keep closing the sockets whose session has ended.

    It asks the database, so it needs no message from whatever ended the session.
    """
    while True:
        await asyncio.sleep(CHECK_EVERY_SECONDS)
        signed_in = [(each, each.sign_in) for each in viewers() if each.sign_in]
        # The hub's poll reports a database that is out of reach.
        with suppress(DatabaseError):
            for start in range(0, len(signed_in), CHECKED_AT_ONCE):
                some = dict(signed_in[start : start + CHECKED_AT_ONCE])
                ended = await database.call(ended_among, some.values())
                for viewer, sign_in in some.items():
                    if sign_in in ended:
                        await viewer.dismiss(CloseCode.SIGNED_OUT)
