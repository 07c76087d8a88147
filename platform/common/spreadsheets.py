"""CSV that Excel opens with its Chinese intact, and in which it runs no formula."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import chain, islice
from typing import Final

from django.http import StreamingHttpResponse
from django.utils import timezone

from common.downloads import Download, read_as_sent

ROWS_AT_ONCE: Final = 500

_UNITS: Final = re.compile(
    r"jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
    r"|(?<=[\d ])(?:[ap]m?|e(?=[-+\d]))|[年月日时分秒]"
)
"""The letters that a number, a date or a time may have."""


class Figure(str):
    """Text that is meant to be read as a number, such as a percentage."""


def csv_response(
    name: str, heading: Sequence[str], rows: Iterable[Sequence[object]]
) -> StreamingHttpResponse:
    """Return a CSV download. The rows are read as they are sent, so there may be any number."""
    return Download(
        read_as_sent(_parts(chain([heading], rows))),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{name}.csv"'},
    )


def _parts(rows: Iterator[Sequence[object]]) -> Iterator[str]:
    yield "\ufeff"
    while True:
        text = io.StringIO()
        some = ([_cell(value) for value in row] for row in islice(rows, ROWS_AT_ONCE))
        csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(some)
        if not text.tell():
            return
        yield text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, datetime):
        return timezone.localtime(value).strftime("%Y-%m-%d %H:%M:%S")
    is_text = isinstance(value, str) and not isinstance(value, Figure)
    return f"'{value}" if is_text and _would_be_converted(str(value)) else value


def _would_be_converted(text: str) -> bool:
    """Whether a spreadsheet would take it for a formula, a number, a date or a truth value."""
    plain = unicodedata.normalize("NFKC", text).strip().lower()
    if plain[:1] in tuple("=+-@#") or plain in ("true", "false"):
        return True
    rest = _UNITS.sub("", plain)
    return any(map(str.isdigit, rest)) and not any(map(str.isalpha, rest))
