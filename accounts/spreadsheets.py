"""CSV that Excel opens with its Chinese intact, and in which it runs no formula."""

import csv
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import datetime

from django.http import HttpResponse
from django.utils import timezone


def csv_response(
    name: str, heading: Sequence[str], rows: Iterable[Sequence[object]]
) -> HttpResponse:
    response = HttpResponse(
        "\ufeff",
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{name}.csv"'},
    )
    writer = csv.writer(response, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(heading)
    writer.writerows([_cell(value) for value in row] for row in rows)
    return response


def _cell(value: object) -> object:
    if isinstance(value, datetime):
        return timezone.localtime(value).strftime("%Y-%m-%d %H:%M:%S")
    if isinstance(value, str) and unicodedata.normalize("NFKC", value).lstrip()[:1] in tuple(
        "=+-@"
    ):
        return f"'{value}"
    return value
