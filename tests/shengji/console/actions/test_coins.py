"""Adjustments, reversals and voids. The fixtures audit the books after each."""

from functools import partial

import pytest

from accounts.services.ratings import rating_of
from economy.ledger import wallet_of
from economy.models import Transfer
from games.rules.cards import parse_cards
from games.series.escape_waits import waits_until
from games.series.models import Escape, Round
from games.tables import services
from games.tables.engine.commands import Play
from games.tables.models import Seat
from shengji import personal_data
from shengji.console.models import StaffAction
from shengji.console.totals import current_totals
from shengji.console.views import dashboard
from shengji.console.views.people import players
from shengji.operations.audit import audit
from tests.cast import leave_with, new_player
from tests.games.series.results import deal_for, play_to
from tests.games.series.test_races import at_once
from tests.games.tables.sitting import RoomSitting
from tests.shengji.console.staff import client_of, confirmed, do, new_staff

UNTOUCHED = [(5000, 0)] * 4


@pytest.mark.parametrize(("what", "after"), [("coins", (5250, 0)), ("rating", (5000, 250))])
def test_an_adjustment_is_confirmed_first_and_sent_twice_posts_once(committing_db, what, after):
    player, treasurer = new_player(), new_staff("treasurer")
    path, form = f"/admin/accounts/user/{player.pk}/adjust-{what}/", confirmed(change=250)
    unconfirmed = {name: value for name, value in form.items() if name != "confirm"}
    assert "+250" in client_of(treasurer).post(path, unconfirmed).text
    assert not StaffAction.objects.exists()
    clicks = [partial(client_of(treasurer).post, path, form) for _ in range(4)]
    assert {each.status_code for each in [*at_once(*clicks[:3]), clicks[3]()]} == {302}
    assert (wallet_of(player.pk).available, rating_of(player.pk)) == after
    assert list(StaffAction.objects.values_list("details", "reason")) == [("+250", "A complaint")]
    assert audit() == []


def test_an_adjustment_touches_no_frozen_coin_and_not_ones_own_wallet(sit_in_room):
    table, treasurer = sit_in_room(), new_staff("treasurer")
    table.deal()
    refused = do(f"accounts/user/{table.users[0].pk}/adjust-coins", change=-4501)
    assert "does not have that many coins" in refused.text
    own = f"/admin/accounts/user/{treasurer.pk}/adjust-coins/"
    assert client_of(treasurer).post(own, confirmed(change=1)).status_code == 403
    assert not StaffAction.objects.exists()


@pytest.mark.slow
def test_a_reversal_gives_back_rating_and_coins_once(sit_in_room):
    table = sit_in_room()
    round_id = play_to(table, 80).round_id
    for _ in range(2):
        do(f"series/round/{round_id}/reverse", "treasurer")
    assert (table.wallets, table.ratings) == (UNTOUCHED, [0] * 4)
    assert StaffAction.objects.count() == 1
    assert "Staff have reversed" in client_of(None).get(f"/rounds/{round_id}/").text
    assert "Round reversed by staff" in client_of(table.users[0]).get("/wallet/").text


def test_the_house_pays_what_a_winner_can_no_longer_cover(sit_in_room):
    table = sit_in_room()
    round_id = play_to(table, 80).round_id
    leave_with(table.users[1], 30)
    do(f"series/round/{round_id}/reverse")
    assert table.wallets == [(5000, 0), (0, 0), (5000, 0), (5000, 0)]
    (shortfall,) = Transfer.objects.filter(kind="shortfall")
    assert (shortfall.source.kind, shortfall.target.user, shortfall.coins) == (
        "house",
        table.users[0],
        70,
    )


def test_a_deleted_loser_is_refunded_nothing(sit_in_room):
    table = sit_in_room()
    round_id = play_to(table, 80).round_id
    assert personal_data.delete(table.users[0])
    do(f"series/round/{round_id}/reverse")
    assert table.wallets == [(0, 0), *UNTOUCHED[1:]]


def test_reversing_an_escape_returns_its_cost_and_ends_its_wait(sit_in_room):
    table = sit_in_room()
    round_id = table.deal().round_id
    table.escape(0)
    Escape.objects.update(waits_until="2040-01-01T00:00Z")
    do(f"series/round/{round_id}/reverse")
    assert (table.wallets, table.ratings, waits_until(table.users[0].pk)) == (
        UNTOUCHED,
        [0] * 4,
        None,
    )


@pytest.mark.parametrize(("action", "seats"), [("void", 4), ("close", 0)])
def test_a_void_releases_everything(sit_in_room, action, seats):
    table = sit_in_room()
    do(f"tables/table/{table.table.pk}/{action}", "support", round=table.deal().round_id)
    assert (table.wallets, table.ratings, Seat.objects.count()) == (UNTOUCHED, [0] * 4, seats)
    assert Round.objects.get().ending == "void"


def test_a_void_confirmed_too_late_spares_the_next_round(sit_in_room):
    table = sit_in_room()
    earlier = play_to(table, 80).round_id
    table.deal()
    assert "Nothing was done" in do(f"tables/table/{table.table.pk}/void", round=earlier).text
    assert table.state.stage == "round"


@pytest.mark.slow
def test_a_void_that_races_the_last_card_wins_or_loses_whole(committing_db, frozen_time):
    staff = client_of(new_staff("support"))
    for _ in range(6):
        table = RoomSitting(frozen_time)
        *moves, last = deal_for(table, 10)
        for cards in moves:
            state = table.move(cards)
        card = Play(state.turn, parse_cards(last))
        void = f"/admin/tables/table/{state.id}/void/", confirmed(round=state.round_id)
        at_once(
            partial(staff.post, *void),
            partial(services.submit, state, state.people[state.round.turn], card),
        )
        is_void = Round.objects.get(pk=state.round_id).status == "abandoned"
        assert (table.wallets == UNTOUCHED) == is_void
        assert StaffAction.objects.filter(details=f"#{state.round_id}").exists() == is_void
        assert audit() == []


def test_the_dashboard_accounts_for_every_coin_minted(sit_in_room):
    table = sit_in_room()
    table.deal()
    table.escape(0)
    sit_in_room().deal()
    assert [each.value for each in dashboard._coins(current_totals())] == [
        "40,000",
        "37,900",
        "2,000",
        "100",
    ]
    figures = client_of(new_staff("moderator")).get("/admin/").context["figures"]
    assert [each.value for each in figures] == ["7", "2", "0", "0", "0", "2", "50.0%", "0"]


def test_tablemates_show_the_net_coins_between_them(sit_in_room):
    table = sit_in_room()
    play_to(table, 80)
    play_to(table, 80)
    figures = [[row[1:] for row in players.tablemates(user).rows] for user in table.users]
    banker_side = [(2, 0, "-100"), (2, 0, "-100"), (2, 2, "+0")]
    attackers = [(2, 0, "+100"), (2, 0, "+100"), (2, 2, "+0")]
    assert figures == [banker_side, attackers, banker_side, attackers]
