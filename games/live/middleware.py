"""Keeping other sites' pages off the sockets, which a browser would open with our cookies."""

from typing import Any

from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.http.request import split_domain_port, validate_host


class SameOriginOnly:
    """Refuses a socket whose `Origin` is not this site.

    Channels' own validator goes by `ALLOWED_HOSTS`, so it passes other ports, and anything for `*`.
    """

    def __init__(self, application: Any) -> None:
        self._application = application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        headers = {name: value.decode("latin-1").lower() for name, value in scope["headers"]}
        host = headers.get(b"host", "")
        # Every browser names its page's origin; a program that names none holds the cookie itself.
        is_ours = headers.get(b"origin") in (None, f"http://{host}", f"https://{host}")
        if is_ours and validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
            await self._application(scope, receive, send)
        else:
            await WebsocketDenier.as_asgi()(scope, receive, send)
