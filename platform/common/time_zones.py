"""Pages give times in the reader's own zone, which a script leaves in a cookie."""

from collections.abc import Callable
from functools import cache
from zoneinfo import available_timezones

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

COOKIE_NAME = "shengji_zone"

_zones = cache(available_timezones)

Responder = Callable[[HttpRequest], HttpResponse]


def time_zone_middleware(get_response: Responder) -> Responder:
    def respond(request: HttpRequest) -> HttpResponse:
        zone = request.COOKIES.get(COOKIE_NAME)
        with timezone.override(zone if zone in _zones() else None):
            return get_response(request)

    return respond
