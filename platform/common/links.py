"""Links as a chat passes them on, with the rest of the message stuck to their end."""

import re
from collections.abc import Callable
from typing import Final

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.urls import is_valid_path

_SHARED: Final = re.compile(r"/(?:t|tournaments|rounds|series|players)/[0-9A-Za-z/]*")
_URL_SAFE: Final = re.compile(r"[0-9A-Za-z_-]*")

Responder = Callable[[HttpRequest], HttpResponseBase]


def url_safe_start(text: str) -> str:
    """A key from a link, without any words that follow it."""
    return match[0] if (match := _URL_SAFE.match(text)) else ""


def shared_link_middleware(get_response: Responder) -> Responder:
    def respond(request: HttpRequest) -> HttpResponseBase:
        link = _SHARED.match(request.path)
        if request.method == "GET" and link and link[0] != request.path:
            path = f"{link[0].rstrip('/')}/"
            is_known = is_valid_path(request.path) or is_valid_path(f"{request.path}/")
            if not is_known and is_valid_path(path):
                return redirect(path)
        return get_response(request)

    return respond
