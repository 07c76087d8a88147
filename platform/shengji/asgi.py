"""The ASGI application: pages, table sockets, and the background work behind them."""

import os
from typing import Any

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "shengji.settings")
_django = get_asgi_application()

# These import models, which must wait until the line above has set Django up.
from games.live.bot_pool import BotPool  # noqa: E402
from games.live.database import Database  # noqa: E402
from games.live.hub import Hub  # noqa: E402
from shengji.feed.broadcaster import Broadcaster  # noqa: E402
from shengji.operations.server.background import Background  # noqa: E402
from shengji.operations.server.proxies import as_forwarded  # noqa: E402
from shengji.operations.server.request_queue import RequestQueue  # noqa: E402
from shengji.routing import socket_application  # noqa: E402

_hub = Hub(Database(), BotPool())
_broadcaster = Broadcaster()
_router = ProtocolTypeRouter(
    {"http": RequestQueue(_django), "websocket": socket_application(_hub, _broadcaster)}
)
background = Background(_hub, _broadcaster)


async def application(scope: Any, receive: Any, send: Any) -> None:
    background.start()
    await _router(as_forwarded(scope), receive, send)
