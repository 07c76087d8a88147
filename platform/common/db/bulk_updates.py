"""Changing several rows in one statement.

A round's end changes some twenty, while other moves wait. The ORM would take a statement for each,
or longer still to build one.
"""

from collections.abc import Mapping, Sequence
from operator import itemgetter

from django.db import connection
from django.db.models import Model


def set_each(model: type[Model], column: str, values: Mapping[int, int]) -> None:
    """Set one column of several rows, by primary key. Lock the rows first."""
    if values:
        table, key = model._meta.db_table, model._meta.pk.column
        cases = " ".join(f"WHEN {pk:d} THEN {value:d}" for pk, value in values.items())
        keys = ", ".join(f"{pk:d}" for pk in values)
        _execute(f"UPDATE {table} SET {column} = CASE {key} {cases} END WHERE {key} IN ({keys})")  # noqa: S608


def add_to_each(model: type[Model], key: Sequence[str], rows: Sequence[Mapping[str, int]]) -> None:
    """Add counts to several rows, making any that are missing.

    Each row gives the columns of a unique key, and the counts to add.
    """
    if rows:
        table = model._meta.db_table
        columns = [str(each.column) for each in model._meta.concrete_fields if each.column != "id"]
        in_order = sorted(rows, key=itemgetter(*key))
        values = (", ".join(f"{row.get(column, 0):d}" for column in columns) for row in in_order)
        sums = (f"{each} = {table}.{each} + excluded.{each}" for each in columns if each not in key)
        _execute(
            f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({'), ('.join(values)}) "  # noqa: S608
            f"ON CONFLICT ({', '.join(key)}) DO UPDATE SET {', '.join(sums)}"
        )


def _execute(statement: str) -> None:
    """Run a statement whose names come from models, and whose values are formatted as integers."""
    with connection.cursor() as cursor:
        cursor.execute(statement)
