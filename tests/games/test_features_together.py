"""Features that were built apart, tried against each other."""

import pytest
from msgspec.structs import replace

from accounts.services import friends
from accounts.services.users import create_guest
from games.history.rounds.round_history import RoundHistory
from games.rules.house import HouseRules
from games.rules.record import read_record
from games.rules.state import Phase
from games.rules.variants import variant_of
from games.series.models import Round
from games.tables import services
from games.tables.clock import now_ms
from games.tables.engine import commands as c
from games.tables.engine.schedule import TimedAction
from games.tables.engine.state import Stage
from games.tables.store.notices import set_maintenance
from games.tables.sweep import sweep
from tests.games.tables.engine.test_holds import at_play
from tests.games.tables.sitting import views_of
from tests.games.tournaments.events import Event, short_hands


def maintain(table, seconds):
    set_maintenance(True)
    sweep()
    table.wait(seconds)
    sweep()
    set_maintenance(False)
    sweep()


def test_a_round_that_is_paused_when_maintenance_begins_goes_on_and_finishes(sit):
    table = at_play(sit())
    paused = table.ask(1, c.Pause(on=True))
    set_maintenance(True)
    sweep()
    assert table.state == paused
    table.tick()
    table.play_until(Phase.FINISHED)
    assert (table.state.is_halted, table.due) == (True, None)


@pytest.mark.parametrize("seconds", [60, 3600])
def test_a_pause_between_rounds_and_maintenance_leave_the_usual_time_to_be_ready(sit, seconds):
    table = at_play(sit())
    table.play_until(Phase.FINISHED)
    usual_ms = table.due.at_ms - now_ms()
    table.ask(1, c.Pause(on=True))
    maintain(table, seconds)
    if table.state.hold:
        table.ask(2, c.Pause(on=False))
    assert table.due.action is TimedAction.DROP_UNREADY
    assert table.due.at_ms - now_ms() == usual_ms
    assert table.deal().stage is Stage.ROUND


@pytest.mark.slow
def test_a_spectator_of_finding_friends_with_house_rules_sees_only_the_hand_that_is_shown(sit):
    house = HouseRules(kitty_exchange=True, twos_are_trumps=True, failed_throw_costs=True)
    table = at_play(
        sit(6, 3, variant=variant_of(6, friends=True), house=house), 0, hands_may_be_shown=True
    )
    auntie = create_guest("Auntie").pk
    services.submit(table.state, auntie, c.GiveName())
    state = table.ask(3, c.ShowHand(auntie, on=True))
    while state.round.phase is not Phase.FINISHED:
        views = views_of(state)
        assert views.of_spectator(auntie).round == views.of(3).round
        assert (views.public.round.hand, views.public.round.kitty) == ({}, "")
        state = table.move(state=state)
    history = RoundHistory(Round.objects.get())
    assert replace(read_record(history.record().encode()), deal=history.deal) == state.round


@pytest.mark.slow
def test_a_rotation_in_which_two_have_blocked_each_other_is_played_to_its_end(db, frozen_time):
    with short_hands():
        event = Event(frozen_time, "rotation", pairs=4, stages=3, rounds=1)
        (one,), (other,), *_ = event.pairs
        friends.block(one, other)
        friends.block(other, one)
        event.play_out()
    matches = event.tournament.matches.all()
    assert [(each.is_decided, each.forfeits) for each in matches] == [(True, [])] * 3
