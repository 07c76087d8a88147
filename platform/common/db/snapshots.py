"""Reading the database as it was at one moment, without holding up a write."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any, Final

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

LONGEST_TRANSACTION: Final = timedelta(minutes=5)


@contextmanager
def snapshot() -> Iterator[None]:
    """Make every query in the block see the database as the first one did."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    else:
        # Our `atomic` would begin IMMEDIATE, and take the one write lock.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")


def last_settled_id(rows: QuerySet[Any], made_at: str) -> int:
    """Return an id up to which no more of these rows will appear.

    On PostgreSQL, a row may be committed after one that has a higher id.
    """
    if connection.vendor == "postgresql":
        rows = rows.filter(**{f"{made_at}__lt": timezone.now() - LONGEST_TRANSACTION})
    return rows.order_by("-pk").values_list("pk", flat=True).first() or 0
