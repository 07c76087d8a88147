"""No action gives time back, and a bot leaves people time to answer its declaration."""

import pytest

from games.rules.cards import parse_cards
from games.rules.state import Phase
from games.tables import seating, services
from games.tables.clock import now_ms
from games.tables.engine.commands import DeclareForBots, Leave, SetAuto, Tick
from games.tables.engine.refusals import TableReason
from tests.games.rules.notation import refused
from tests.games.tables.sitting import stacked_deal

BOTS_TWO = {1: parse_cards("H2")}


def at_first_lead(sit):
    table = sit()
    table.deal()
    return table, table.play_until(Phase.PLAYING).round.turn


def test_auto_play_that_begins_late_in_a_turn_is_charged_to_the_reserve(sit):
    table, seat = at_first_lead(sit)
    table.wait(78)
    table.ask(seat, SetAuto(on=True))
    table.tick()
    assert table.ask(seat, SetAuto(on=False)).occupant(seat).reserve_ms == 2000


def test_switching_it_on_and_off_moves_no_deadline(sit):
    table, seat = at_first_lead(sit)
    table.wait(50)
    before = table.due
    for on in (True, False):
        table.ask(seat, SetAuto(on))
    assert table.due == before
    assert table.move().occupant(seat).reserve_ms == 30_000


def test_a_slow_auto_play_costs_the_player_nothing(sit):
    table, seat = at_first_lead(sit)
    table.ask(seat, SetAuto(on=True))
    table.wait(70)
    assert table.tick().occupant(seat).reserve_ms == 60_000


def test_getting_up_and_sitting_down_again_does_not_restart_the_wait(sit):
    table = sit(people=3)
    table.play_round()
    before = table.due
    table.wait(50)
    table.ask(1, Leave())
    seating.take_seat(table.table.pk, table.users[1].pk, 1)
    assert table.due == before


def dealt_with_bots(sit, is_present):
    table = sit(people=1)
    table.connect(*[0] * is_present)
    table.deal(stacked_deal(2, ["S2 S2", "H2"]))
    return table


@pytest.mark.parametrize("is_present", [True, False])
def test_a_bot_declares_as_the_deal_closes_only_if_nobody_could_answer(sit, is_present):
    table = dealt_with_bots(sit, is_present)
    table.wait(18)
    state = services.submit(table.state, None, Tick(table.state.seq, BOTS_TWO))
    assert (state.round.phase, state.round.trump) == (Phase.BURYING, None if is_present else "H")


def test_a_bots_declaration_leaves_three_seconds_and_does_not_restart_the_window(sit):
    early, late = dealt_with_bots(sit, True), dealt_with_bots(sit, True)
    closes = early.due
    early.wait((closes.at_ms - now_ms() - 3001) / 1000)
    assert services.submit(early.state, None, DeclareForBots(BOTS_TWO)).round.standing
    assert early.due == closes
    late.wait(0.01)
    with refused(TableReason.NOT_NOW):
        services.submit(late.state, None, DeclareForBots(BOTS_TWO))
