from functools import partial
from typing import Any

from channels.auth import AuthMiddlewareStack
from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from django.urls import path, re_path

from games.live.consumer import TableConsumer
from games.live.hub import Hub
from games.live.middleware import SameOriginOnly


def socket_application(hub: Hub) -> SameOriginOnly:
    nothing: Any = WebsocketDenier.as_asgi()
    return SameOriginOnly(URLRouter([*socket_routes(hub), re_path("", nothing)]))


def socket_routes(hub: Hub) -> list[Any]:
    table: Any = AuthMiddlewareStack(TableConsumer.as_asgi(hub=hub))
    spectator = partial(TableConsumer.as_asgi, hub=hub, is_spectator=True)
    watch: Any = AuthMiddlewareStack(spectator())
    oversee: Any = AuthMiddlewareStack(spectator(wants_to_oversee=True))
    return [
        path("ws/v1/tables/<str:code>/", table),
        path("ws/v1/tables/<str:code>/watch/", watch),
        path("ws/v1/tables/<str:code>/oversee/", oversee),
    ]
