"""A clock stands still while the site is slow, and then goes on from where it was."""

import pytest

from games.rules.state import Phase
from games.series.models import Escape
from games.tables import lag
from games.tables.clock import now_ms
from games.tables.engine.commands import Ready, SetAuto
from games.tables.engine.standstill import Span, covered_ms
from games.tables.engine.state import Stage
from games.tables.models import Pulse
from games.tables.store import lags, pulses
from tests.games.series.results import play_to


def lag_for(table, seconds, where="here"):
    started_ms = now_ms()
    if where == "a process that cannot say so":
        Pulse.objects.create(process="slow", beat_at_ms=started_ms - 2000, up_since_ms=0)
    table.wait(seconds)
    if where == "here":
        lag.meter.note(started_ms, now_ms())
    elif where == "another process":
        lags.store("other", [Span(started_ms, now_ms())])


@pytest.fixture
def playing(sit):
    table = sit()
    table.connect(0, 1, 2, 3)
    table.deal()
    table.play_until(Phase.PLAYING)
    return table


def test_spans_that_overlap_count_once():
    assert covered_ms([Span(5, 30), Span(0, 10), Span(20, 25), Span(40, 99)], 2, 50) == 38


@pytest.mark.parametrize("where", ["here", "another process", "a process that cannot say so"])
def test_lag_costs_no_reserve_and_gives_none_back(playing, where):
    seat = playing.state.round.turn
    playing.wait(30)
    lag_for(playing, 5, where)
    playing.wait(1)
    assert playing.move().occupant(seat).reserve_ms == 49_000


def test_a_deadline_moves_by_each_lag_once(playing):
    seat, due_ms = playing.state.round.turn, playing.due.at_ms
    lag_for(playing, 3)
    playing.ask((seat + 1) % 4, SetAuto(on=True))
    lag_for(playing, 4)
    assert playing.tick().round.turn == seat
    assert playing.due.at_ms == due_ms + 7000
    assert playing.tick().occupant(seat).timeouts == 1


def test_a_wait_that_is_still_going_on_counts(playing):
    seat = playing.state.round.turn
    with lag.meter.waiting():
        playing.wait(70)
        assert playing.move().occupant(seat).reserve_ms == 60_000


def test_so_does_the_time_from_a_failed_write_to_the_next_that_succeeds(playing):
    seat = playing.state.round.turn
    for _ in range(2):
        lag.meter.note_failure()
        playing.wait(15)
    lag.meter.note_success()
    playing.wait(25)
    assert playing.move().occupant(seat).reserve_ms == 55_000


def test_lag_holds_up_no_bot(sit):
    table = sit(people=1)
    table.deal()
    state = table.play_until(Phase.PLAYING)
    state = table.move() if state.round.turn == 0 else state
    lag_for(table, 5)
    assert table.tick().round.turn != state.round.turn


def test_the_declaring_window_waits_and_no_card_is_dealt_again(sit):
    table = sit()
    dealt, due_ms = table.deal(), table.due.at_ms
    table.wait((dealt.deal_until_ms - now_ms()) / 1000)
    lag_for(table, 2)
    state = table.tick()
    assert (state.round.phase, state.deal_until_ms) == (Phase.DEALING, dealt.deal_until_ms)
    assert table.due.at_ms == due_ms + 2000


def test_someone_who_reloads_between_rounds_is_not_charged_for_a_slow_page(sit_in_room):
    table = sit_in_room(plan="rounds")
    play_to(table, 80)
    table.connect(0, 1, 2, 3)
    for seat in (1, 2, 3):
        table.ask(seat, Ready())
    table.disconnect(0)
    lag_for(table, 90)
    assert table.tick().stage is Stage.BETWEEN_ROUNDS
    table.connect(0)
    table.ask(0, Ready())
    assert (table.tick().stage, Escape.objects.count()) == (Stage.ROUND, 0)


def test_a_dead_processs_last_seconds_are_remembered(playing):
    lag_for(playing, 8, "a process that cannot say so")
    pulses.forget_dead_processes()
    assert covered_ms(lags.recent(), now_ms() - 8000, now_ms()) == 5000


def test_under_too_many_moves_no_table_opens_until_they_pass(db, frozen_time, client):
    for _ in range(lag.SLOW_MOVES_IN_STRAIN):
        lag.meter.note_move(lag.SLOW_MOVE_MS)
    refusal = client.post("/play/")
    assert (refusal.status_code, refusal["Retry-After"]) == (503, "30")
    frozen_time.shift(lag.STRAIN_WINDOW_MS / 1000)
    assert client.post("/play/").url.startswith("/t/")
