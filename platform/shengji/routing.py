"""Every socket of the site."""

from typing import Any

from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from django.urls import path, re_path

from games.live import routing
from games.live.hub import Hub
from games.live.middleware import SameOriginOnly
from shengji.feed.broadcaster import Broadcaster
from shengji.feed.consumer import FeedConsumer


def socket_routes(hub: Hub, broadcaster: Broadcaster) -> list[Any]:
    feed: Any = FeedConsumer.as_asgi(broadcaster=broadcaster)
    return [*routing.socket_routes(hub), path("ws/feed/", feed)]


def socket_application(hub: Hub, broadcaster: Broadcaster) -> SameOriginOnly:
    nothing: Any = WebsocketDenier.as_asgi()
    return SameOriginOnly(URLRouter([*socket_routes(hub, broadcaster), re_path("", nothing)]))
