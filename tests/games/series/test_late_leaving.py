"""Leaving at the last trick, and being late for the next round."""

import pytest

from games.series.models import Escape, Round
from games.series.payoff import Payoff
from games.tables.clock import now_ms
from games.tables.engine.commands import Leave, Ready
from games.tables.engine.decisions.leaving import leaving_cost
from games.tables.engine.state import Stage
from games.tables.store.roster import Roster
from games.tables.wire.table_view import TableViews
from tests.games.history.views.test_pages import as_seen_by
from tests.games.series.results import deal_for, play_to

LOST_WITH_THE_KITTY = {"tricks": 80, "kitty": "DK", "last": "S3 S3 S4 S4"}


def play_until_left(table, plays_left, **round_):
    for cards in deal_for(table, **round_)[:-plays_left]:
        table.move(cards)


@pytest.mark.parametrize("plays_left", [3, 2, 1])
def test_once_the_last_trick_is_led_the_round_is_settled_first(sit_in_room, plays_left):
    table = sit_in_room(plan="rounds", rounds=4)
    play_until_left(table, plays_left, **LOST_WITH_THE_KITTY)
    assert leaving_cost(table.state, 0) == Payoff(rating=6)
    assert TableViews(table.state, Roster(0, {}), [], now_ms()).of(0).leaving_settles
    state = table.escape(0)
    assert table.wallets == [(4500, 0), (5500, 0), (4500, 0), (5500, 0)]
    assert table.ratings[0] == table.ratings[2] - 6
    assert (Round.objects.get().status, Escape.objects.get().during_round) == ("complete", False)
    assert (state, state.ended.cause, 0 in state.people) == (table.state, "escape", False)


@pytest.mark.slow
def test_a_form_on_another_page_never_ends_a_round_with_stakes(sit_in_room):
    table = sit_in_room(plan="open")
    play_until_left(table, 2, **LOST_WITH_THE_KITTY)
    as_seen_by(table.users[0]).post("/tables/new/", {"decks": 2, "plan": "open", "clock": "off"})
    assert (table.state.stage, table.state.people[0]) == (Stage.ROUND, table.users[0].pk)


def test_before_it_is_led_leaving_is_an_escape_from_the_round(sit_in_room):
    table = sit_in_room()
    play_until_left(table, 4, **LOST_WITH_THE_KITTY)
    table.escape(0)
    assert (table.wallets[0], table.ratings[0]) == ((4900, 0), -8)


def test_after_the_last_round_nothing_more_is_owed(sit_in_room):
    table = sit_in_room(plan="rounds", rounds=1)
    play_until_left(table, 1, tricks=40)
    state = table.ask(1, Leave())
    assert (state.stage, state.ended, table.ratings) == (Stage.SERIES_OVER, None, [2, -2, 2, -2])


def test_the_cost_that_is_shown_tells_nothing_of_the_result(sit_in_room):
    shown, charged = [], []
    for tricks in (0, 60):
        table = sit_in_room(plan="target", target=12)
        play_until_left(table, 1, tricks=tricks)
        shown.append(leaving_cost(table.state, 0).rating)
        charged.append(table.escape(0).ended.cost.rating)
    assert (shown, charged) == ([24, 24], [18, 22])


@pytest.mark.parametrize(
    ("ready", "gone", "pays"),
    [
        ([], [], None),
        ([0, 1], [], None),
        ([0, 1, 2], [], 3),
        ([], [[2]], 2),
        ([0], [[1, 3]], None),
        ([0], [[3], [1]], 3),
        ([2], [[2]], None),
    ],
)
def test_of_those_who_are_late_only_the_one_away_longest_pays(sit_in_room, ready, gone, pays):
    table = sit_in_room(plan="rounds")
    play_to(table, 40)
    for seat in ready:
        table.ask(seat, Ready())
    for seats in gone:
        table.disconnect(*seats)
        table.wait(5)
    state = table.tick()
    assert (state.stage, state.ended.seat) == (Stage.SERIES_OVER, pays)
    assert Escape.objects.exists() == (pays is not None)


@pytest.mark.parametrize(("people", "seconds"), [(1, 605), (2, 65)])
def test_someone_who_keeps_only_bots_waiting_has_ten_minutes(sit_in_room, people, seconds):
    table = sit_in_room(ratings=(0,) * people, plan="rounds")
    table.play_round()
    assert table.due.at_ms - now_ms() == 1000 * seconds
