"""The two numbers by which a process sees that a table has changed: its seq and roster rev."""

from collections.abc import Collection, Mapping
from typing import Final

from django.db import transaction

from common.db.sql import placeholders, row_count_of, rows_of
from games.tables.models import Audience, Seat

_RAISE_ROSTER_REV: Final = "UPDATE tables_table SET roster_rev = roster_rev + 1 WHERE id = %s"
_HEADS: Final = "SELECT id, seq, roster_rev FROM tables_table WHERE id IN ({})"


def mark_roster_changed(user_id: int) -> None:
    """Have the user's table, if they have one, read its roster again."""
    for table_id in Seat.objects.filter(user=user_id).values_list("table", flat=True):
        raise_roster_rev(table_id)


@transaction.atomic
def record_audiences(process: str, sizes: Mapping[int, int]) -> None:
    """Store how many spectators this process has at each of these tables."""
    for table_id in sorted(sizes):
        raise_roster_rev(table_id)
    Audience.objects.filter(table_id__in=sizes, process=process).delete()
    Audience.objects.bulk_create(
        Audience(table_id=table_id, process=process, size=size)
        for table_id, size in sizes.items()
        if size
    )


def heads(table_ids: Collection[int]) -> dict[int, tuple[int, int]]:
    """Each table's seq and roster rev, in one query."""
    found = rows_of(_HEADS.format(placeholders(table_ids)), *table_ids)
    return {pk: (seq, rev) for pk, seq, rev in found}


def raise_roster_rev(table_id: int) -> None:
    """Have every process read the table's people and chat again. It also locks the table."""
    row_count_of(_RAISE_ROSTER_REV, table_id)
