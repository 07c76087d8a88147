import pytest

from accounts.services.users import create_guest
from games.rules.state import Phase
from games.series.models import Round, Series
from games.tables import seating, services
from games.tables.engine.commands import Leave, Ready, Sit, Start, StopWaitingFor
from games.tables.engine.refusals import TableReason
from games.tables.engine.schedule import TimedAction
from games.tables.engine.state import Stage
from games.tables.store import presence
from games.tables.store.lookups import table_of
from tests.games.rules.notation import refused


def test_people_choose_and_change_seats_until_the_start(sit):
    table = sit(people=2)
    with refused(TableReason.SEAT_TAKEN):
        table.ask(1, Sit(0))
    assert table.ask(1, Sit(2)).people == {0: table.users[0].pk, 2: table.users[1].pk}
    state = table.deal()
    assert [each.user_id is None for each in state.seats] == [False, True, False, True]
    with refused(TableReason.NOT_NOW):
        table.ask(1, Sit(1))


def test_only_the_host_starts_unless_the_host_is_away(sit):
    table = sit(people=2)
    table.connect(0, 1)
    with refused(TableReason.NOT_HOST):
        table.ask(1, Start())
    presence.disconnect(table.users[0].pk, "socket 0")
    table.wait(15)
    table.ask(1, Start())
    assert table.due.action is TimedAction.BEGIN_ROUND


def test_the_table_passes_to_another_host_and_closes_behind_the_last_person(sit):
    table = sit(people=2)
    assert table.ask(0, Leave()).host == table.users[1].pk
    assert table.ask(1, Leave()).stage is Stage.CLOSED
    table.table.refresh_from_db()
    assert (table.table.is_open, table.table.due_at_ms) == (False, None)
    with refused(TableReason.TABLE_CLOSED):
        table.ask(0, Sit(0))


def test_a_stranger_can_do_nothing_but_sit(sit):
    table = sit(people=1)
    with refused(TableReason.NOT_SEATED):
        services.submit(table.state, create_guest().pk, Start())


def test_a_person_holds_one_seat_at_a_time(sit):
    here, there = sit(people=2), sit(people=1)
    user_id = here.users[1].pk
    with refused(TableReason.SEATED_ELSEWHERE):
        services.submit(there.state, user_id, Sit(1))
    seating.take_seat(there.table.pk, user_id, 1)
    assert (table_of(user_id), here.state.seat_of(user_id)) == (there.table, None)


def test_failing_to_get_a_new_seat_keeps_the_old_one(sit):
    here, there = sit(people=1), sit(people=1)
    with refused(TableReason.SEAT_TAKEN):
        seating.take_seat(there.table.pk, here.users[0].pk, 0)
    assert (table_of(here.users[0].pk), here.state.stage) == (here.table, Stage.GATHERING)


def test_a_bot_takes_a_leavers_hand_and_its_seat_is_free_only_between_rounds(sit):
    table = sit(people=2)
    table.deal()
    table.ask(1, Leave())
    with refused(TableReason.NOT_NOW):
        table.ask(1, Sit(3))
    table.play_until(Phase.FINISHED)
    table.wait(600)
    assert table.ask(1, Sit(3)).seat_of(table.users[1].pk) == 3
    assert table.due == (TimedAction.DROP_UNREADY, table.state.since_ms + 65_000)


def test_the_last_leaver_abandons_the_round_and_its_series(sit):
    table = sit(people=1)
    table.deal()
    table.ask(0, Leave())
    assert (Series.objects.get().status, Round.objects.get().status) == ("abandoned", "abandoned")


def finished(sit, **terms):
    table = sit(people=3, **terms)
    table.deal()
    table.play_until(Phase.FINISHED)
    return table


def test_whoever_is_not_ready_in_time_gives_way_to_a_bot(sit):
    table = finished(sit)
    table.connect(0)
    table.ask(0, Ready())
    table.ask(2, Ready())
    assert list(table.tick().people) == [0, 2]
    assert table.tick().stage is Stage.ROUND


def test_a_table_whose_people_are_all_away_closes(sit):
    table = finished(sit)
    table.ask(0, Ready())
    assert table.tick().stage is Stage.CLOSED
    assert (Series.objects.get().status, Round.objects.get().status) == ("abandoned", "complete")


def test_with_no_clock_the_others_can_stop_waiting_for_someone_who_is_away(sit):
    table = sit(people=3, clocks=None)
    table.connect(0, 1)
    table.deal()
    table.wait(15)
    with refused(TableReason.PLAYER_PRESENT):
        table.ask(0, StopWaitingFor(1))
    assert table.ask(0, StopWaitingFor(2)).occupant(2).auto
    table.play_until(Phase.FINISHED)
    assert list(table.ask(0, StopWaitingFor(2)).people) == [0, 1]


@pytest.mark.parametrize("seat", [1, 3])
def test_nobody_cuts_short_a_running_clock_or_stands_in_for_a_bot(sit, seat):
    table = sit(people=2)
    table.deal()
    with refused(TableReason.NOT_NOW):
        table.ask(0, StopWaitingFor(seat))


def test_a_reload_or_a_restart_is_no_reason_to_lose_a_seat(sit):
    table = sit(people=2)
    table.connect(0, 1)
    table.wait(600)
    presence.disconnect(table.users[0].pk, "socket 0")
    table.wait(14)
    with refused(TableReason.PLAYER_PRESENT):
        table.ask(1, StopWaitingFor(0))
    table.time.shift(600)
    table.connect(1)
    with refused(TableReason.PLAYER_PRESENT):
        table.ask(1, StopWaitingFor(0))
    table.wait(15)
    assert list(table.ask(1, StopWaitingFor(0)).people) == [1]
