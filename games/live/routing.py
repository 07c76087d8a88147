from functools import partial
from typing import Any

from django.urls import path

from games.live.consumer import TableConsumer
from games.live.hub import Hub


def socket_routes(hub: Hub) -> list[Any]:
    table: Any = partial(TableConsumer.as_asgi, hub=hub)
    return [
        path("ws/v1/tables/<str:code>/", table()),
        path("ws/v1/tables/<str:code>/watch/", table(is_spectator=True)),
        path("ws/v1/tables/<str:code>/oversee/", table(is_spectator=True, wants_to_oversee=True)),
    ]
