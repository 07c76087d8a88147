"""The rules' section on escape (逃跑)."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.rules.state import Phase
from games.series.escape_waits import waits_until
from games.series.models import Escape, Round, Series
from games.series.payoff import Payoff
from games.tables import services
from games.tables.clock import now_ms
from games.tables.engine.commands import Leave, Ready, Tick
from games.tables.engine.refusals import TableReason
from games.tables.engine.schedule import TimedAction
from games.tables.lobby.quick_match import quick_match
from games.tables.models import Room
from games.tables.store import presence, pulses
from games.tables.store.admission import EntryRefusal
from games.tables.tasks import sweep_tables
from tests.games.rules.notation import refused
from tests.games.series.results import deal_for, play_to


@pytest.mark.parametrize(("rating", "k"), [(0, 1), (400, 3), (3000, 5)])
def test_during_a_round_it_costs_8k_and_k_stakes_and_the_others_draw(sit_in_room, rating, k):
    table = sit_in_room(ratings=(rating,) * 4, plan="rounds")
    table.deal()
    state = table.escape(1)
    assert table.ratings == [rating, rating - 8 * k, rating, rating]
    assert table.wallets == [(5000, 0), (5000 - 100 * k, 0), (5000, 0), (5000, 0)]
    assert (state.stage, Series.objects.get().ending) == ("series_over", "escape")


def test_only_the_first_leaver_pays_and_only_one_penalty(sit_in_room):
    table = sit_in_room(plan="rounds", rounds=10)
    play_to(table, 40)
    table.deal()
    for seat in (2, 0, 1, 3):
        table.escape(seat)
    assert table.ratings == [2, -2, -6, -2]
    assert Escape.objects.get().user == table.users[2]


def test_between_planned_rounds_it_costs_twice_those_left(sit_in_room):
    table = sit_in_room(ratings=(400,) * 4, plan="rounds", rounds=8)
    play_to(table, 40)
    table.escape(1)
    assert table.ratings == [406, 394 - 14, 406, 394]
    assert table.wallets == [(5300, 0), (4700, 0)] * 2


def test_target_a_with_the_sides_at_3_and_10_costs_8(sit_in_room):
    table = sit_in_room(plan="target")
    play_to(table, 40)
    for points in (0, 0, 5):
        state = play_to(table, points, banker=1)
    before = table.ratings
    assert state.progress.levels == (1, 8)
    table.escape(0)
    assert table.ratings == [before[0] - 8, *before[1:]]


@pytest.mark.parametrize(
    ("room", "rounds"), [({"plan": "target"}, 0), ({}, 1), ({"plan": "rounds", "rounds": 1}, 1)]
)
def test_it_is_free_before_the_deal_in_an_open_series_and_after_the_end(sit_in_room, room, rounds):
    table = sit_in_room(**room)
    for _ in range(rounds):
        play_to(table, 40)
    before = table.ratings, table.wallets
    assert table.ask(0, Leave()).seats[0] is None
    assert ((table.ratings, table.wallets), Escape.objects.count()) == (before, 0)


def test_at_an_unrated_table_only_coins_are_lost(sit_in_room):
    table = sit_in_room(rated=False)
    table.deal()
    table.escape(0)
    assert (table.ratings, table.wallets[0]) == ([0] * 4, (4900, 0))


def test_with_nothing_at_stake_a_bot_takes_the_seat(sit_in_room):
    table = sit_in_room(rated=False, stake=0)
    table.deal()
    state = table.ask(0, Leave())
    assert (state.stage, state.occupant(0).user_id) == ("round", None)


def test_nobody_pays_more_than_they_were_shown(sit_in_room):
    table = sit_in_room(plan="target")
    table.deal()
    for agreed in (Payoff(), Payoff(8, 99), Payoff(7, 100)):
        with refused(TableReason.COST_CHANGED):
            table.ask(0, Leave(agreed))
    table.ask(0, Leave(Payoff(999, 999)))
    assert (table.ratings[0], table.wallets[0]) == (-8, (4900, 0))


def test_sitting_down_elsewhere_is_never_an_escape(sit_in_room):
    table = sit_in_room()
    before = table.deal()
    with refused(TableReason.SEATED_ELSEWHERE):
        quick_match(Room.objects.last().pk, table.users[0])
    assert table.state == before


def sweep_until(table, is_done):
    for _ in range(200):
        if is_done(state := table.state):
            return state
        table.wait(max(5, (table.due.at_ms - now_ms()) / 1000 + 3))
        sweep_tables.apply().get()
    raise AssertionError("the table is stuck")


def test_closing_the_tab_in_a_losing_round_against_bots_still_pays_the_loss(sit_in_room):
    for _ in range(20):
        table = sit_in_room(ratings=(0,))
        table.seeds = iter([Round.objects.count()] * 200)
        table.deal()
        table.disconnect(0)
        state = sweep_until(table, lambda state: state.round.score)
        if 1 in state.round.score.winners:
            break
    loss = state.sheet[0].worth
    assert (table.ratings, table.wallets) == ([-loss.rating], [(5000 - loss.coins, 0)])
    assert (loss.coins >= 100, Escape.objects.count()) == (True, 0)


def test_not_being_ready_in_time_is_leaving_and_the_longest_away_left_first(sit_in_room):
    table = sit_in_room(plan="rounds")
    play_to(table, 40)
    table.ask(0, Ready())
    table.disconnect(3)
    table.wait(30)
    table.disconnect(2)
    table.wait(34)
    with refused(TableReason.NOT_NOW):
        services.submit(table.state, None, Tick(table.state.seq))
    assert table.tick().ended.seat == 3
    assert table.ratings == [2, -2, 2, -2 - 6]


def test_coming_back_in_time_costs_nothing(sit_in_room):
    table = sit_in_room(plan="rounds")
    play_to(table, 40)
    table.disconnect(1)
    table.wait(64)
    table.connect(1)
    assert (table.deal().stage, table.ratings[1]) == ("round", -2)


def test_if_two_or_more_people_are_all_away_nobody_pays(sit_in_room):
    table = sit_in_room(plan="rounds")
    play_to(table, 40)
    table.disconnect(0, 1, 2, 3)
    assert (table.tick().ended.cause, table.ratings) == ("absent", [2, -2] * 2)
    assert table.tick().is_closed


def test_a_lone_person_who_stays_away_between_rounds_pays(sit_in_room):
    table = sit_in_room(ratings=(0,), plan="rounds")
    table.play_round()
    (before,) = table.ratings
    table.disconnect(0)
    table.tick()
    assert table.ratings == [before - 6]


@pytest.mark.parametrize("moves_left", [0, 3])
def test_an_outage_costs_nobody_anything(sit_in_room, moves_left):
    table = sit_in_room(plan="rounds")
    moves = deal_for(table, 40)
    for cards in moves[: len(moves) - moves_left]:
        table.move(cards)
    before = table.ratings, table.wallets, table.state.round
    table.time.shift(3600)
    sweep_tables.apply().get()
    pulses.beat("restarted")
    sweep_tables.apply().get()
    assert (table.ratings, table.wallets, table.state.round) == before
    action, seconds = (TimedAction.TIME_OUT, 80) if moves_left else (TimedAction.DROP_UNREADY, 65)
    assert table.due == (action, now_ms() + seconds * 1000)
    assert table.state.round.phase is (Phase.PLAYING if moves_left else Phase.FINISHED)


@pytest.mark.slow
def test_the_wait_grows_for_those_who_keep_leaving_and_is_forgotten_in_a_week(sit_in_room):
    table = sit_in_room(ratings=(0,))
    user, waits = table.users[0], []
    for days in (0, 0, 0, 0, 0, 7, 0):
        table.deal()
        table.escape(0)
        waits.append(
            ((waits_until(user.pk) or timezone.now()) - timezone.now()) // timedelta(minutes=1)
        )
        if waits[-1]:
            with refused(EntryRefusal.WAIT):
                quick_match(table.room.pk, user)
            assert quick_match(Room.objects.filter(rated=False).first().pk, user)
        table.wait(waits[-1] * 60 + days * 86400)
        table.table = quick_match(table.room.pk, user)
        table.connect(0)
    assert waits == [0, 5, 15, 60, 240, 240, 0]


def test_a_connection_lost_just_before_time_is_up_gets_its_grace(sit_in_room):
    table = sit_in_room(plan="rounds")
    play_to(table, 40)
    table.wait(55)
    table.disconnect(0, 1, 2, 3)
    with refused(TableReason.NOT_NOW):
        table.tick()
    table.wait(5)
    assert (table.tick().ended.cause, table.ratings) == ("absent", [2, -2] * 2)


@pytest.mark.parametrize("is_forgotten", [False, True])
def test_a_process_that_dies_makes_its_people_absent_only_from_then(sit_in_room, is_forgotten):
    table = sit_in_room()
    presence.connect(table.table.pk, table.users[2].pk, "socket", "doomed")
    table.wait(600)
    pulses.beat("doomed")
    table.wait(8)
    if is_forgotten:
        pulses.forget_dead_processes()
    assert presence.away_ms(table.users[2].pk, now_ms()) == 8000


def test_the_lobby_walks_nobody_out_of_a_series_with_others(sit_in_room):
    table = sit_in_room()
    play_to(table, 40)
    with refused(TableReason.SEATED_ELSEWHERE):
        quick_match(Room.objects.last().pk, table.users[0])
