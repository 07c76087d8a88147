"""CSV that Excel opens with its Chinese intact, and in which it runs no formula."""

import csv
import io
import unicodedata
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from datetime import datetime, tzinfo
from itertools import chain, islice
from typing import Final

from asgiref.sync import sync_to_async
from django.http import StreamingHttpResponse
from django.utils import timezone, translation

ROWS_AT_ONCE: Final = 500


class _Download(StreamingHttpResponse):
    async def __aiter__(self) -> AsyncIterator[bytes]:
        """Django would gather all of a plain iterator before it sent any.

        An asynchronous one it would gzip piece by piece, of which Chromium reads only the first.
        """
        parts = iter(self)
        read = sync_to_async(lambda: next(parts, None))
        while (part := await read()) is not None:
            yield part


def csv_response(
    name: str, heading: Sequence[str], rows: Iterable[Sequence[object]]
) -> StreamingHttpResponse:
    """The rows are read as they are sent, so there may be any number."""
    language, zone = translation.get_language(), timezone.get_current_timezone()
    return _Download(
        _parts(chain([heading], rows), language, zone),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{name}.csv"'},
    )


def _parts(rows: Iterator[Sequence[object]], language: str, zone: tzinfo) -> Iterator[str]:
    """It runs after the middleware has returned, and so is given the reader's language and zone."""
    yield "\ufeff"
    while True:
        text = io.StringIO()
        with translation.override(language), timezone.override(zone):
            some = ([_cell(value) for value in row] for row in islice(rows, ROWS_AT_ONCE))
            csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(some)
        if not text.tell():
            return
        yield text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, datetime):
        return timezone.localtime(value).strftime("%Y-%m-%d %H:%M:%S")
    if isinstance(value, str) and unicodedata.normalize("NFKC", value).lstrip()[:1] in tuple(
        "=+-@"
    ):
        return f"'{value}"
    return value
