from unittest.mock import patch

import pytest

from games.rules.state import Phase
from games.series.models import Round
from games.tables.engine.commands import SetAuto
from games.tables.engine.schedule import TimedAction
from games.tables.engine.state import Stage
from games.tables.models import Entry
from games.tables.tasks import sweep_tables


def sweep_after(table, seconds):
    table.wait(seconds)
    sweep_tables.apply().get()
    return table.state


def dealt(sit, **terms):
    table = sit(**terms)
    table.connect()
    table.deal()
    return table


@pytest.mark.slow
def test_a_round_that_nobody_watches_is_played_out_and_its_table_closed(sit):
    table = dealt(sit)
    for _ in range(12):
        state = sweep_after(table, 85)
    assert (Round.objects.get().status, state.stage) == ("complete", Stage.CLOSED)


def test_bots_declare_and_then_wait_for_a_lone_person(sit):
    table = dealt(sit, people=1)
    state = sweep_after(table, 3600)
    assert (state.round.turn, table.due.action) == (0, TimedAction.GIVE_UP)
    assert state.round.standing.seat != 0
    assert sweep_after(table, 3600) == state


def test_automatic_moves_are_not_hurried_while_someone_watches(sit):
    table = dealt(sit, people=1)
    table.connect(0)
    table.ask(0, SetAuto(on=True))
    assert sweep_after(table, 30).round.phase is Phase.BURYING


def test_nothing_times_out_during_an_outage(sit):
    table = dealt(sit)
    before = table.state
    table.time.shift(3600)
    sweep_tables.apply().get()
    assert table.state == before


def test_a_broken_table_does_not_stop_the_sweep(sit):
    broken, sound = dealt(sit), dealt(sit)
    Entry.objects.filter(table=broken.table).update(events="?")
    assert sweep_after(sound, 30).round.phase is Phase.BURYING
    broken.table.refresh_from_db()
    assert (broken.table.is_open, broken.table.due_at_ms) == (False, None)


def test_a_failing_bot_stalls_no_table_and_logs_no_card(sit, caplog):
    table = dealt(sit, people=1)
    table.ask(0, SetAuto(on=True))
    with patch("games.bots.club.choose", side_effect=KeyError("BJ")):
        assert sweep_after(table, 30).round.phase is Phase.FINISHED
    assert "BJ" not in caplog.text
