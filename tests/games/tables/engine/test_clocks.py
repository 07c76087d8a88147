import pytest

from games.rules.state import Phase
from games.tables import services
from games.tables.clock import now_ms
from games.tables.engine.commands import SetAuto, Tick
from games.tables.engine.refusals import TableReason
from games.tables.engine.schedule import TimedAction
from games.tables.engine.state import Stage
from games.tables.store import pulses
from tests.games.rules.notation import refused


def playing(sit, **terms):
    table = sit(**terms)
    table.connect()
    table.deal()
    table.play_until(Phase.PLAYING)
    return table


def move_until_turn_of(table, seat):
    while table.state.round.turn != seat:
        table.move()


def seconds_left(table):
    return (table.due.at_ms - now_ms()) / 1000


def test_a_minute_to_bury_then_twenty_seconds_a_turn_and_a_minute_in_reserve(sit):
    table = sit()
    table.deal()
    table.play_until(Phase.BURYING)
    assert seconds_left(table) == 60
    table.wait(50)
    table.move()
    assert seconds_left(table) == 80


def test_the_reserve_is_drawn_on_only_after_the_turns_own_time(sit):
    table = playing(sit)
    first = table.state.round.turn
    table.wait(45)
    table.move()
    table.wait(19)
    seats = table.move().seats
    assert [seats[(first + n) % 4].reserve_ms for n in (0, 1)] == [35_000, 60_000]


def test_two_timeouts_in_a_row_start_auto_play_and_one_tap_ends_it(sit):
    table = playing(sit)
    seat = table.state.round.turn
    state = table.tick()
    assert (len(state.round.plays), state.occupant(seat).auto) == (1, False)
    move_until_turn_of(table, seat)
    assert seconds_left(table) == 20
    assert table.tick().occupant(seat).auto
    move_until_turn_of(table, seat)
    assert table.due.action is TimedAction.MOVE
    table.ask(seat, SetAuto(on=False))
    assert table.due.action is TimedAction.TIME_OUT


def test_a_move_of_ones_own_breaks_a_row_of_timeouts(sit):
    table = playing(sit)
    seat = table.state.round.turn
    for step in (table.tick, table.move, table.tick):
        move_until_turn_of(table, seat)
        assert not step().occupant(seat).auto


def test_a_stale_firing_does_nothing(sit):
    table = playing(sit)
    armed = table.state
    moved = table.move()
    table.wait(500)
    with refused(TableReason.STALE_TURN):
        services.submit(armed, None, Tick(armed.seq))
    assert table.state == moved


@pytest.mark.parametrize("choices", [{}, dict.fromkeys(range(4), ("BJ",) * 9)])
def test_a_table_goes_on_when_the_bot_gives_no_legal_move(sit, choices):
    table = sit()
    table.deal()
    state = table.play_until(Phase.BURYING)
    for _ in range(5):
        table.wait(100)
        state = services.submit(state, None, Tick(state.seq, choices))
    assert len(state.round.tricks) == 1


@pytest.mark.parametrize("terms", [{"people": 1}, {"clocks": None}])
def test_a_lone_person_or_a_table_with_no_clock_is_waited_for_a_day(sit, terms):
    table = playing(sit, **terms)
    move_until_turn_of(table, 0)
    assert (table.due.action, seconds_left(table)) == (TimedAction.GIVE_UP, 24 * 60 * 60)
    assert all(each.is_automatic for each in table.tick().seats)
    table.play_until(Phase.FINISHED)
    assert table.tick().stage is Stage.CLOSED


def test_after_an_outage_the_turn_starts_afresh_and_costs_no_reserve(sit):
    table = playing(sit)
    before = table.state
    table.time.shift(3600)
    pulses.beat("restarted")
    after = services.submit(before, None, Tick(before.seq))
    assert (after.round, after.turn, seconds_left(table)) == (before.round, before.turn, 80)


def test_a_move_straight_after_an_outage_is_not_charged_for_it(sit):
    table = playing(sit)
    seat = table.state.round.turn
    table.time.shift(3600)
    pulses.beat("restarted")
    assert table.move().occupant(seat).reserve_ms == 60_000


def test_an_interrupted_declaring_window_starts_afresh(sit):
    table = sit()
    table.connect()
    table.deal()
    table.time.shift(3600)
    pulses.beat("restarted")
    state = services.submit(table.state, None, Tick(table.state.seq))
    assert (state.round.phase, seconds_left(table)) == (Phase.DEALING, 5)


def test_a_process_that_starts_beside_a_live_one_is_no_outage(sit):
    sit()
    first = pulses.beat("first")
    sit().time.shift(3)
    assert pulses.beat("second").up_since_ms == first.up_since_ms
    assert pulses.beat("only", alone=True).up_since_ms == now_ms()


def test_a_clock_that_is_set_back_resumes_a_table_once(sit):
    table = playing(sit)
    table.time.shift(60)
    up_since_ms = pulses.beat("restarted", alone=True).up_since_ms
    table.time.shift(-60)
    state = services.submit(table.state, None, Tick(table.state.seq))
    assert not state.is_interrupted(up_since_ms)
