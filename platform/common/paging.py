"""Paging from the newest row back, which costs the same however long the list is."""

from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest


class Page(NamedTuple):
    rows: list[Any]
    is_first: bool
    next_before: int | None


def before_in(request: HttpRequest) -> int | None:
    text = request.GET.get("before", "")
    return int(text) if text.isascii() and text.isdigit() and len(text) < 19 else None


def page_of(request: HttpRequest, rows: QuerySet[Any], size: int, key: str = "pk") -> Page:
    """Return the page of rows that `?before=` asks for. Anything but a number gives the first."""
    if (before := before_in(request)) is not None:
        rows = rows.filter(**{f"{key}__lt": before})
    found = list(rows.order_by(f"-{key}")[: size + 1])
    return Page(found[:size], before is None, getattr(found[-2], key) if found[size:] else None)
