"""The rules' section on coin rooms, with (available, frozen) read before and after."""

import pytest

from economy.models import Transfer
from games.rules.state import Phase
from games.series.models import Round, Series
from games.series.payoff import Payoff
from games.tables import services
from games.tables.engine.commands import Leave, Ready
from games.tables.engine.refusals import TableReason
from games.tables.models import Entry, Room
from tests.cast import leave_with
from tests.games.rules.notation import refused
from tests.games.series.results import deal_for, play_to

TRACTOR = "S3 S3 S4 S4"


def test_five_stakes_are_frozen_as_the_round_starts_and_the_rest_released(sit_in_room):
    table = sit_in_room()
    assert table.wallets == [(5000, 0)] * 4
    moves = deal_for(table, 40)
    assert table.wallets == [(4500, 500)] * 4
    for cards in moves:
        table.move(cards)
    assert table.wallets == [(5100, 0), (4900, 0)] * 2


@pytest.mark.parametrize(
    ("rating", "round_", "room", "paid"),
    [
        (0, {"tricks": 0, "kitty": "S5", "last": TRACTOR}, {}, 500),
        (0, {"tricks": 80, "kitty": "S5", "last": "S3"}, {}, 200),
        (100, {"tricks": 80, "kitty": "S5", "last": "S3"}, {}, 400),
        (400, {"tricks": 80, "kitty": "S5", "last": "S3"}, {}, 500),
        (0, {"tricks": 80, "kitty": "", "last": TRACTOR}, {}, 100),
        (0, {"tricks": 80, "kitty": "S5"}, {}, 100),
        (0, {"tricks": 0, "kitty": "S5", "last": "S3 S3"}, {}, -100),
        (100, {"tricks": 0, "kitty": "S5", "last": TRACTOR}, {"kitty_bonus": False}, 200),
    ],
    ids=[
        "16-fold is paid as 5",
        "a single doubles",
        "K 2 doubled",
        "K 3 doubled is capped",
        "no points in the kitty",
        "the kitty kept",
        "the kitty taken but the round lost",
        "a room of K alone",
    ],
)
def test_what_each_attacker_is_paid(sit_in_room, rating, round_, room, paid):
    table = sit_in_room(ratings=(rating,) * 4, **room)
    play_to(table, **round_)
    assert table.wallets == [(5000 - paid, 0), (5000 + paid, 0)] * 2


def test_the_house_covers_the_bots(sit_in_room):
    table = sit_in_room(ratings=(0,))
    state = table.play_round()
    gain = state.sheet[0].worth.coins * (1 if 0 in state.round.score.winners else -1)
    assert table.wallets == [(5000 + gain, 0)]
    payout = Transfer.objects.get(kind="payout")
    assert (payout.source if gain > 0 else payout.target).kind == "house"


def test_a_seat_that_cannot_cover_the_next_freeze_ends_the_series_with_no_penalty(sit_in_room):
    table = sit_in_room(coins=599, plan="rounds", rounds=8, bots="")
    state = play_to(table, 40)
    assert (state.stage, state.ended.cause, state.ended.seat) == ("series_over", "broke", 1)
    with refused(TableReason.NOT_NOW):
        table.ask(0, Ready())
    for seat in range(4):
        table.ask(seat, Leave())
    assert (table.ratings, table.wallets) == ([2, -2] * 2, [(699, 0), (499, 0)] * 2)


def test_exactly_the_freeze_is_enough(sit_in_room):
    table = sit_in_room(coins=600)
    play_to(table, 40)
    assert (table.deal().stage, table.wallets[1]) == ("round", (0, 500))


def test_the_freeze_is_for_all_four_or_for_none(sit_in_room):
    table = sit_in_room(plan="rounds")
    play_to(table, 40)
    leave_with(table.users[3], 499)
    state = table.deal()
    assert (state.ended.cause, state.ended.seat, Round.objects.count()) == ("broke", 3, 1)
    assert table.wallets == [(5100, 0), (4900, 0), (5100, 0), (499, 0)]
    assert (table.ratings, Series.objects.get().ending) == ([2, -2] * 2, "broke")


def test_editing_a_room_never_changes_a_series_under_way(sit_in_room):
    table = sit_in_room()
    play_to(table, 40)
    Room.objects.filter(pk=table.room.pk).update(stake=1000, rated=False, is_open=False)
    play_to(table, 40)
    assert (table.ratings[0], table.wallets[0]) == (4, (5200, 0))


def test_a_table_that_is_set_aside_releases_its_coins(sit_in_room):
    table = sit_in_room()
    table.deal()
    cached = table.play_until(Phase.PLAYING)
    Entry.objects.update(events="?")
    with refused(TableReason.TABLE_CLOSED):
        services.load(table.table.pk)
    assert (table.wallets, Series.objects.get().ending) == ([(5000, 0)] * 4, "void")
    with refused(TableReason.TABLE_CLOSED):
        services.submit(cached, table.users[0].pk, Leave(Payoff(8, 100)))
