"""Plain SQL, for the few queries that run so often that the ORM's building them is the cost."""

from collections.abc import Collection
from typing import Any

from django.db import connection


def rows_of(query: str, *arguments: Any) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(query, arguments)
        return list(cursor.fetchall())


def row_count_of(statement: str, *arguments: Any) -> int:
    """Run a statement, and return how many rows it changed."""
    with connection.cursor() as cursor:
        cursor.execute(statement, arguments)
        return int(cursor.rowcount)


def placeholders(values: Collection[object]) -> str:
    """Return the inside of an `IN (...)`."""
    return ", ".join(["%s"] * len(values)) or "NULL"
