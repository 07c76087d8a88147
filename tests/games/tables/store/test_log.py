from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import DatabaseError, DataError, connection

from games.bots import novice
from games.rules.refusals import Refused
from games.rules.state import Phase
from games.rules.views import view_of
from games.series.models import Round
from games.tables import services
from games.tables.engine.commands import Play, SetAuto
from games.tables.engine.refusals import TableReason
from games.tables.models import Entry
from games.tables.store import log
from games.tables.store.lags import Uptime
from games.tables.store.lookups import table_of
from tests.games.rules.notation import refused
from tests.games.tables.sitting import Sitting


def next_play(state):
    seat = state.round.turn
    return seat, Play(state.turn, novice.choose(view_of(state.round, seat)))


def playing(table):
    table.deal()
    table.play_until(Phase.PLAYING)
    return table


@pytest.mark.slow
@pytest.mark.parametrize("decks", [2, 3, 4])
def test_the_log_replays_to_the_state_that_was_played(sit, decks):
    table = sit(people=2, decks=decks)
    state = opened = table.state
    for _ in range(2):
        state = table.deal()
        while state.round.score is None:
            state = table.move(state=state)
            if state.seq % 10 == 0:
                assert table.state == state
    assert table.state == log.catch_up(opened).state == state


def test_loading_reads_only_the_current_round(sit, django_assert_num_queries):
    table = playing(sit())
    table.play_until(Phase.FINISHED)
    state = table.deal()
    Entry.objects.filter(seq__lt=state.seq).update(events="unreadable")
    with django_assert_num_queries(1):
        assert table.state == state


def test_a_command_id_is_acted_on_once_for_each_actor(sit):
    table = playing(sit())
    table.ask(0, SetAuto(on=True), "tap")
    table.ask(1, SetAuto(on=True), "tap")
    state = table.ask(0, SetAuto(on=False), "another")
    for seat in (0, 1):  # For one it would be legal again, and for the other not.
        with refused(TableReason.REPEATED):
            table.ask(seat, SetAuto(on=True), "tap")
    assert table.state == state


def test_a_play_for_a_turn_that_has_passed_is_refused(sit):
    table = playing(sit())
    seat, late = next_play(table.state)
    table.move()
    while table.state.round.turn != seat:
        table.move()
    with refused(TableReason.STALE_TURN):
        table.ask(seat, Play(late.turn, next_play(table.state)[1].cards))


def test_a_process_that_is_behind_catches_up_and_decides_again(sit):
    table = playing(sit())
    behind = table.state
    seat, play = next_play(table.move())
    change = services.commit(behind, table.users[seat].pk, play, "id", Uptime())
    assert [event.seat for event in change.events] == [behind.round.turn, seat]
    assert change.state == table.state


def test_the_last_card_and_the_settlement_commit_together_or_not_at_all(sit):
    table = playing(sit())
    state = table.state
    while sum(map(bool, state.round.hands)) > 1:
        state = table.move(state=state)

    def fail_to_log(execute, sql, *others):
        if "INSERT INTO tables_entry" in sql:
            raise DatabaseError
        return execute(sql, *others)

    with connection.execute_wrapper(fail_to_log), pytest.raises(DatabaseError):
        table.move()
    assert (table.state, Round.objects.get().status) == (state, "live")
    table.move()
    assert Round.objects.get().status == "complete"


@pytest.mark.parametrize("damage", [{"events": "[{"}, {"seq": 999}])
def test_a_table_that_does_not_replay_is_set_aside_and_its_people_freed(sit, damage):
    table = playing(sit())
    Entry.objects.filter(seq=table.state.seq - 1).update(**damage)
    with refused(TableReason.TABLE_CLOSED):
        services.load(table.table.pk)
    table.table.refresh_from_db()
    assert table.table.set_aside_at
    assert table_of(table.users[0].pk) is None


@pytest.mark.slow
def test_of_processes_racing_with_one_move_exactly_one_commits_it(committing_db, frozen_time):
    table = playing(Sitting(frozen_time))
    together = Barrier(4)

    def race(state, command_id):
        seat, play = next_play(state)
        together.wait()
        try:
            return services.submit(state, table.users[seat].pk, play, command_id)
        except Refused:
            return None
        finally:
            connection.close()

    state = table.state
    with ThreadPoolExecutor(4) as pool:
        while state.round.score is None:
            ids = [f"{state.seq}-{each}" for each in "aabc"]
            (state,) = filter(None, pool.map(race, [state] * 4, ids))
    assert (table.state, Round.objects.get().series.rounds_played) == (state, 1)


def test_a_table_in_a_newer_format_is_left_for_a_newer_version(sit):
    table = playing(sit())
    Entry.objects.update(format=log.FORMAT + 1)
    with pytest.raises(DataError, match="newer"):
        services.load(table.table.pk)
    assert table_of(table.users[0].pk).is_open
