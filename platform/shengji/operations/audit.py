"""Proving the books, on one snapshot and without holding up a move."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain

from django.db import connection, transaction

from accounts.services.ratings import audit_ratings
from economy.audit import audit_balances, audit_batches
from games.series.audit import audit_freezes


def audit() -> list[str]:
    """Check the books, and return the findings in English. Sound books have none."""
    with snapshot():
        return list(chain(audit_balances(), audit_batches(), audit_freezes(), audit_ratings()))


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
