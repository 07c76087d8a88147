"""The answer to a request that there is no time to serve. It must cost next to nothing."""

import json
import random
from functools import cache
from typing import Any, Final

from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from common.bilingual import in_both_languages

RETRY_SECONDS: Final = range(3, 9)
"""Spread out, so that those who were refused together do not return together."""
TRYING_AGAIN: Final = _("The site is very busy. This page will try again in a few seconds.")
NOT_DONE: Final = _("The site is very busy, so nothing was done. Go back, and try again soon.")


async def send_busy_page(scope: Any, send: Any) -> None:
    is_api, is_get = scope["path"].startswith("/api/"), scope["method"] == "GET"
    seconds = b"%d" % random.choice(RETRY_SECONDS)  # noqa: S311
    body = _api_error() if is_api else _page(is_get)
    headers = [
        (b"content-type", b"application/json" if is_api else b"text/html; charset=utf-8"),
        (b"content-length", b"%d" % len(body)),
        (b"cache-control", b"no-store"),
        (b"retry-after", seconds),
    ]
    if is_get and not is_api:
        headers.append((b"refresh", seconds))
    await send({"type": "http.response.start", "status": 503, "headers": headers})
    await send({"type": "http.response.body", "body": body})


@cache
def _page(tries_again: bool) -> bytes:
    """It is in both languages, since finding the reader's would take a query."""
    chinese, english = in_both_languages(lambda: str(TRYING_AGAIN if tries_again else NOT_DONE))
    context = {"chinese": chinese, "english": english, "tries_again": tries_again}
    return render_to_string("busy.html", context).encode()


@cache
def _api_error() -> bytes:
    error = {"code": "busy", "message": "The site is very busy. Try again after Retry-After."}
    return json.dumps({"error": error}).encode()
