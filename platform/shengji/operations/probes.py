"""What a supervisor or Prometheus asks of one process.

They call it by any name and over plain HTTP, so it answers before hosts and schemes are checked.
"""

from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from accounts.access import View
from games.tables.store import pulses
from shengji.operations.database_faults import Fault, fault_of, try_writing


def probe_middleware(get_response: View) -> View:
    return lambda request: PROBES.get(request.path, get_response)(request)


def _answer(text: str | bytes, status: int = 200, content_type: str = "text/plain") -> HttpResponse:
    return HttpResponse(text, content_type, status, headers={"Cache-Control": "no-store"})


def _health(request: HttpRequest) -> HttpResponse:
    return _answer("ok\n")


def _readiness(request: HttpRequest) -> HttpResponse:
    """Say whether this process can serve.

    Play goes on without Redis, so only the database counts.
    """
    try:
        is_beating = pulses.up_since_ms() is not None
        fault = None if is_beating else try_writing()
    except DatabaseError as error:
        is_beating, fault = False, fault_of(error) or Fault.UNREACHABLE
    if is_beating:
        return _answer("ok\n")
    with translation.override("en"):
        return _answer(f"{fault.value if fault else 'starting'}\n", 503)


def _metrics(request: HttpRequest) -> HttpResponse:
    given = request.headers.get("Authorization", "")
    if settings.METRICS_TOKEN and constant_time_compare(given, f"Bearer {settings.METRICS_TOKEN}"):
        return _answer(generate_latest(), content_type=CONTENT_TYPE_LATEST)
    return _answer("send SHENGJI_METRICS_TOKEN as a bearer token\n", 403)


PROBES = {"/healthz": _health, "/readyz": _readiness, "/metrics": _metrics}
