"""What a visitor is told while the database cannot be written to."""

import sys
from typing import Final

from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.utils.log import log_response
from django.views import defaults

from common.middleware import Responder
from games.tables import lag
from shengji.operations.database_faults import Fault, fault_of, try_writing

STUCK_MS: Final = 3_000


def server_error(request: HttpRequest) -> HttpResponse:
    """Name the cause if it is the database's state."""
    fault = fault_of(sys.exception())
    return _unavailable(request, fault) if fault else defaults.server_error(request)


def stuck_database_middleware(get_response: Responder) -> Responder:
    """Refuse a form at once if the database is stuck, or it would keep a thread from the pages."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        if request.method == "POST" and lag.meter.stuck_ms >= STUCK_MS:
            fault = try_writing()
            connection.close()
            if fault:
                return _unavailable(request, fault)
        return get_response(request)

    return respond


def _unavailable(request: HttpRequest, fault: Fault) -> HttpResponse:
    """The page makes no query."""
    headers = {"Retry-After": "30", "Cache-Control": "no-store"}
    page = render_to_string("unavailable.html", {"cause": fault.value})
    response = HttpResponse(page, status=503, headers=headers)
    line = f"Nothing can be saved (database {fault.name.lower()})"
    log_response(line, response=response, request=request, exception=sys.exception())
    return response
