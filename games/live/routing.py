from typing import Any

from channels.auth import AuthMiddlewareStack
from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from django.urls import path, re_path

from games.live.consumer import TableConsumer
from games.live.hub import Hub
from games.live.middleware import SameOriginOnly


def socket_application(hub: Hub) -> SameOriginOnly:
    table: Any = AuthMiddlewareStack(TableConsumer.as_asgi(hub=hub))
    watch: Any = TableConsumer.as_asgi(hub=hub, is_spectator=True)
    oversee: Any = AuthMiddlewareStack(watch)
    nothing: Any = WebsocketDenier.as_asgi()
    routes: Any = [
        path("ws/v1/tables/<str:code>/", table),
        path("ws/v1/tables/<str:code>/watch/", watch),
        path("ws/v1/tables/<str:code>/oversee/", oversee),
        re_path("", nothing),
    ]
    return SameOriginOnly(URLRouter(routes))
