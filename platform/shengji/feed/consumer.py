"""The socket on which a page hears of changes. It names its topics, and then only listens."""

from contextlib import ExitStack
from typing import Final

from accounts.services.club import kept_out_among
from games.live.sockets import SiteConsumer
from games.tables.wire.messages import CloseCode
from shengji.feed.broadcaster import Broadcaster
from shengji.feed.topics import topic_named

MOST_TOPICS: Final = 8


class FeedConsumer(SiteConsumer):
    def __init__(self, broadcaster: Broadcaster) -> None:
        super().__init__(broadcaster.database)
        self._broadcaster = broadcaster

    def counted_as(self) -> str:
        """Apart from tables' sockets, so that open pages never cost anyone a seat."""
        return f"pages of {self.sign_in.user_id if self.sign_in else self.address}"

    async def begin(self, stack: ExitStack) -> None:
        user_id = self.sign_in.user_id if self.sign_in else None
        if await self._database.call(kept_out_among, [user_id]):
            await self.dismiss(CloseCode.NOT_SEATED)
            return
        names = self.scope["query_string"].decode("latin-1").split("&")[:MOST_TOPICS]
        topics = (topic_named(name, user_id) for name in names)
        self._broadcaster.follow(self, [each for each in topics if each])
        stack.callback(self._broadcaster.forget, self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.drop("flood")
