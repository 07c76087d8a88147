"""A room without bots keeps the place of someone who browses or practises, and calls them."""

import pytest
from django.utils.html import strip_tags

from economy.ledger import wallet_of
from games.series.models import Escape
from games.tables import services
from games.tables.clock import now_ms
from games.tables.engine.commands import Leave, Ready, StepAway
from games.tables.engine.schedule import TimedAction
from games.tables.engine.state import Stage
from games.tables.models import Place, Table
from games.tables.store import pulses
from games.tables.store.lookups import kept_table_of, table_of
from games.tables.tasks import sweep_tables
from shengji import personal_data
from tests.games.tables.engine.test_lag import lag_for
from tests.games.tables.lobby.visiting import Caller


@pytest.fixture
def table(sit_in_room):
    """Two wait at the page."""
    return sit_in_room(ratings=(0, 0), bots="")


def practising(table):
    caller = Caller()
    caller.enter(table.room)
    caller.client.post("/play/")
    assert (caller.state.stage, kept_table_of(caller.pk)) == (Stage.ROUND, table.table)
    return caller


def browsing(table):
    caller = Caller()
    caller.enter(table.room)
    caller.browse()
    return caller


AWAY = pytest.mark.parametrize("away", [practising, browsing])


@AWAY
def test_whoever_is_elsewhere_is_called_when_four_are_there(table, away):
    caller = away(table)
    table.wait(60)
    assert "Waiting in Test: 3 of 4." in caller.banner
    assert "3 waiting" in strip_tags(Caller().client.get("/lobby/").text)
    Caller().enter(table.room)
    sweep_tables()
    assert all(words in caller.banner for words in ("Four are here", "0:30", "Take my seat"))
    table.wait(25)
    assert caller.enter(table.room) == table.table.get_absolute_url()
    assert (table.tick().stage, wallet_of(caller.pk)) == (Stage.ROUND, (4500, 500))
    assert (Table.objects.filter(closed_at=None).count(), Place.objects.count()) == (1, 0)


@AWAY
def test_missing_the_call_costs_only_the_place(table, away):
    caller = away(table)
    fourth = Caller()
    fourth.enter(table.room)
    table.wait(33)
    sweep_tables()
    assert set(table.state.everyone) == {*(each.pk for each in table.users), fourth.pk}
    assert (wallet_of(caller.pk), Escape.objects.count()) == ((5000, 0), 0)
    assert "Four are here" not in caller.banner
    assert bool(table_of(caller.pk)) is (away is practising)


def test_the_practice_page_shows_the_wait_and_a_way_to_stop(table):
    caller = practising(table)
    practice = table_of(caller.pk).get_absolute_url()
    assert "Stop waiting" in caller.client.get(practice).text
    assert [caller.client.post("/rooms/stop-waiting/").url for _ in range(2)] == [practice] * 2
    assert (len(table.state.everyone), caller.state.stage) == (2, Stage.ROUND)


def test_a_stale_stop_waiting_leaves_no_round(sit_in_room):
    table = sit_in_room(bots="")
    table.tick()
    answer = Caller(table.users[0]).client.post("/rooms/stop-waiting/")
    assert (answer.url, len(table.state.people)) == (table.table.get_absolute_url(), 4)


@AWAY
def test_a_place_is_kept_only_while_some_page_asks_after_it(table, away):
    caller = away(table)
    for _ in range(3):
        table.wait(61)
        sweep_tables()
        assert "3 of 4" in caller.banner
    table.wait(91)
    sweep_tables()
    assert caller.pk not in table.state.everyone


@AWAY
def test_a_place_is_not_lost_to_the_sites_own_slowness(table, away):
    caller = away(table)
    lag_for(table, 60, "another process")
    table.wait(89)
    sweep_tables()
    assert caller.pk in table.state.everyone
    table.wait(2)
    sweep_tables()
    assert caller.pk not in table.state.everyone


def test_nobody_is_dealt_in_who_has_left_the_page_open_and_gone(table):
    table.ask(0, StepAway())
    Caller().enter(table.room)
    Caller().enter(table.room)
    assert table.due == (TimedAction.END_CALL, now_ms() + 30_000)
    table.wait(20)
    table.ask(1, StepAway())
    table.ask(1, Ready())
    assert table.due == (TimedAction.END_CALL, now_ms() + 10_000)
    table.ask(0, Ready())
    assert table.tick().stage is Stage.ROUND


def test_a_kept_place_is_not_given_to_a_fifth(table):
    practising(table)
    practising(table)
    assert Caller().enter(table.room) != table.table.get_absolute_url()


@pytest.mark.parametrize("is_at_the_page", [True, False])
def test_those_who_wait_at_two_tables_are_brought_together(table, is_at_the_page):
    leaver, _stayer, late = practising(table), Caller().enter(table.room), Caller()
    late.enter(table.room)
    services.submit(table.state, leaver.pk, Leave())
    table.wait(40)
    if is_at_the_page:
        assert late.company(table.room)["offer"] == "3 people are waiting at another table here."
        late.client.post(f"/rooms/{table.room.pk}/move/")
    else:
        late.browse()
        table.wait(pulses.STALE_MS / 1000 + 1)
        sweep_tables()
        assert "0:30" in late.banner
    assert table.state.is_full
    assert Table.objects.filter(room=table.room, closed_at=None).count() == 1


def test_deleting_the_account_gives_up_its_place(table):
    assert personal_data.delete(practising(table).user)
    assert (len(table.state.everyone), Place.objects.count()) == (2, 0)
