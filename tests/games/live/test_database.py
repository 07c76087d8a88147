"""Writes that wait together share a commit, and each still has its own outcome."""

import asyncio
from threading import Event

import pytest
from django.db import connection, transaction

from accounts.models import Title
from games.live.database import Database
from games.rules.refusals import Refused
from games.tables.engine.refusals import TableReason


def write_together(ratings):
    """The outcomes, and for each write that stood, whether it was inside a shared transaction."""
    shared = []

    @transaction.atomic
    def add_title(rating):
        Title.objects.create(from_rating=abs(rating))
        if rating < 0:
            raise Refused(TableReason.NOT_NOW)
        shared.append(bool(connection.savepoint_ids))
        return rating

    async def run():
        database, is_free = Database(), Event()
        busy = asyncio.create_task(database.call(is_free.wait))
        writes = [asyncio.create_task(database.write(add_title, each)) for each in ratings]
        await asyncio.sleep(0)
        is_free.set()
        outcomes = await asyncio.gather(*writes, busy, return_exceptions=True)
        await database.close_connections()
        return [each if isinstance(each, int) else type(each).__name__ for each in outcomes[:-1]]

    return asyncio.run(run()), shared


@pytest.mark.parametrize(
    ("ratings", "outcomes"),
    [([1, -2, 3], [1, "Refused", 3]), ([1, 30, 3], [1, "IntegrityError", 3])],
)
def test_one_that_is_refused_or_fails_costs_the_others_nothing(committing_db, ratings, outcomes):
    assert write_together(ratings)[0] == outcomes
    stored = Title.objects.filter(from_rating__range=(1, 3)).values_list("from_rating", flat=True)
    assert list(stored) == [1, 3]


def test_they_share_one_commit_on_sqlite_and_have_one_each_on_postgresql(committing_db):
    assert write_together([1, 2, 3]) == ([1, 2, 3], [connection.vendor == "sqlite"] * 3)
