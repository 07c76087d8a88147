"""Guests who played together, and sign in at the same moment."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from threading import Barrier, BrokenBarrierError

import pytest
from django.db import connection

from games.series.models import RoundPlayer
from games.tables.engine.commands import Leave
from tests.cast import PASSWORD, new_player
from tests.games.history.views.test_pages import as_seen_by
from tests.games.series.results import play_to
from tests.games.tables.sitting import Sitting

pytestmark = pytest.mark.database


@pytest.mark.slow
def test_two_partners_both_bring_their_round(committing_db, frozen_time):
    table, halfway = Sitting(frozen_time), Barrier(2)
    play_to(table, 40)
    for seat in range(4):
        table.ask(seat, Leave())
    members = [new_player(name, password=PASSWORD) for name in ("Ann", "Bob")]

    def wait_for_the_other(execute, sql, *rest):
        result = execute(sql, *rest)
        if sql.startswith('UPDATE "series_roundplayer" SET "partner_id"'):
            with suppress(BrokenBarrierError):
                halfway.wait(1)
        return result

    def sign_in(client, member):
        with closing(connection), connection.execute_wrapper(wait_for_the_other):
            return client.post("/accounts/login/", {"login": member.username, "password": PASSWORD})

    clients = [as_seen_by(table.users[seat]) for seat in (0, 2)]
    with ThreadPoolExecutor(2) as pool:
        assert [each.status_code for each in pool.map(sign_in, clients, members)] == [302, 302]
    assert [RoundPlayer.objects.get(user=each).partner for each in members] == members[::-1]
