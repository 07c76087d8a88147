"""Reading an ASGI scope, before Django has made a request of it."""

from typing import Any

from django.http import parse_cookie


def cookies_of(scope: Any) -> dict[str, str]:
    values = (value.decode("latin-1") for name, value in scope["headers"] if name == b"cookie")
    return parse_cookie("; ".join(values))
