"""Middleware that no app owns."""

import re
from collections.abc import Callable
from typing import Final

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.urls import is_valid_path
from django.utils import timezone

from common.time_zones import known_zones

_SHARED: Final = re.compile(r"/(?:t|tournaments|rounds|series|players|invite|in)/[0-9A-Za-z/]*")
Responder = Callable[[HttpRequest], HttpResponseBase]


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


ZONE_COOKIE = "shengji_zone"


def time_zone_middleware(get_response: Responder) -> Responder:
    def respond(request: HttpRequest) -> HttpResponseBase:
        zone = request.COOKIES.get(ZONE_COOKIE)
        with timezone.override(zone if zone in known_zones() else timezone.get_current_timezone()):
            return get_response(request)

    return respond
