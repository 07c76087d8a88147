import asyncio
from unittest.mock import AsyncMock

from autobahn.exception import Disconnected

from games.live.sockets import SiteConsumer


def test_a_socket_that_is_closing_does_not_fail_the_move_that_writes_to_it():
    consumer = SiteConsumer(database=None)
    consumer._is_open, consumer.base_send = True, AsyncMock(side_effect=Disconnected)
    asyncio.run(consumer.deliver("{}"))
    consumer.base_send.assert_awaited_once()
