"""Closing the sockets of people who are no longer signed in, or no longer admitted."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Final, Protocol

from django.db import Error as DatabaseError

from accounts.auth.sessions import SignIn, ended_among
from accounts.services.club import kept_out_among
from games.live.database import Database
from games.tables.wire.messages import CloseCode

CHECK_EVERY_SECONDS: Final = 2
CHECKED_AT_ONCE: Final = 200
"""So that no move waits behind a query for thousands."""


class Socket(Protocol):
    sign_in: SignIn | None

    async def dismiss(self, code: CloseCode) -> None: ...


async def dismiss_signed_out(database: Database, viewers: Callable[[], Sequence[Socket]]) -> None:
    """Keep closing the sockets whose session has ended.

    It asks the database, so it needs no message from whatever ended the session.
    """
    while True:
        await asyncio.sleep(CHECK_EVERY_SECONDS)
        present = viewers()
        # The hub's poll reports a database that is out of reach.
        with suppress(DatabaseError):
            for start in range(0, len(present), CHECKED_AT_ONCE):
                some = present[start : start + CHECKED_AT_ONCE]
                for viewer, code in await database.call(_unwelcome, some):
                    await viewer.dismiss(code)


def _unwelcome(viewers: Sequence[Socket]) -> list[tuple[Socket, CloseCode]]:
    user_ids = {each: each.sign_in.user_id if each.sign_in else None for each in viewers}
    kept_out = kept_out_among(set(user_ids.values()))
    ended = ended_among([each.sign_in for each in viewers if each.sign_in])
    return [
        (each, CloseCode.SIGNED_OUT if each.sign_in in ended else CloseCode.NOT_SEATED)
        for each in viewers
        if each.sign_in in ended or user_ids[each] in kept_out
    ]
