"""One look at the database for every page that is open on this process."""

import asyncio
import time
from collections import defaultdict
from contextlib import suppress
from functools import partial
from typing import Final, Protocol

import msgspec
from django.db import Error as DatabaseError

from accounts.services.friends import note_online
from games.live.background.sign_ins import Socket, dismiss_signed_out
from games.live.background.supervision import keep_running
from games.live.database import Database
from games.tables import lag
from shengji.feed.topics import READERS, Topic

LOOK_EVERY_SECONDS: Final = 1.5
NOTE_EVERY_SECONDS: Final = 30
SENT_AT_ONCE: Final = 50
"""Moves get a turn between these."""


class Follower(Socket, Protocol):
    async def deliver(self, text: str) -> None: ...


class Broadcaster:
    def __init__(self) -> None:
        self.database = Database(is_for_tables=False)
        self._noted: dict[int, float] = {}
        """When each user who follows their inbox was last stored as online."""
        self._followers: dict[Follower, dict[Topic, str]] = {}
        """With the message that each was last sent on each of its topics."""

    def follow(self, follower: Follower, topics: list[Topic]) -> None:
        self._followers[follower] = dict.fromkeys(topics, "")

    def forget(self, follower: Follower) -> None:
        del self._followers[follower]

    async def run(self) -> None:
        checking = partial(dismiss_signed_out, self.database, lambda: list(self._followers))
        try:
            await asyncio.gather(keep_running(self._keep_looking), keep_running(checking))
        finally:
            await self.database.close_connections()

    async def _keep_looking(self) -> None:
        while True:
            await asyncio.sleep(LOOK_EVERY_SECONDS * (3 if lag.meter.is_strained else 1))
            # The hub's poll reports a database that is out of reach.
            with suppress(DatabaseError):
                await self.send_news()
                await self.note_online()

    async def send_news(self) -> None:
        followers = list(self._followers.items())
        if not followers:
            return
        topics = {topic for _follower, sent in followers for topic in sent}
        messages = await self.database.call(_read, topics)
        for number, (follower, sent) in enumerate(followers, 1):
            for topic, last in sent.items():
                if messages[topic] != last:
                    sent[topic] = messages[topic]
                    await follower.deliver(messages[topic])
            if number % SENT_AT_ONCE == 0:
                await asyncio.sleep(0)

    async def note_online(self) -> None:
        """Store who has a page open: each on arriving, and then at intervals."""
        now = time.monotonic()
        user_ids = {
            key for sent in self._followers.values() for kind, key in sent if kind == "inbox"
        }
        self._noted = {
            each: at for each, at in self._noted.items() if now - at < NOTE_EVERY_SECONDS
        }
        if due := user_ids - self._noted.keys():
            await self.database.call(note_online, due)
            self._noted |= dict.fromkeys(due, now)


def _read(topics: set[Topic]) -> dict[Topic, str]:
    keys = defaultdict(list)
    for kind, key in topics:
        keys[kind].append(key)
    values = {kind: READERS[kind](of_kind) for kind, of_kind in keys.items()}
    return {
        topic: msgspec.json.encode([topic.kind, values[topic.kind].get(topic.key)]).decode()
        for topic in topics
    }
