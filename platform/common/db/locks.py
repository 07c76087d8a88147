"""A lock for something that has no row to lock."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction


@contextmanager
def named_lock(name: str) -> Iterator[None]:
    """Open a transaction that waits for any other of this name, in any process.

    On SQLite every transaction has the one write lock already.
    """
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [name])
        yield
