import re

import pytest
from django.utils.html import strip_tags

from accounts.services.users import create_guest
from economy import grants
from economy.ledger import wallet_of
from economy.models import Grants
from economy.statement import Statement
from games.series.models import Round
from tests.cast import leave_with, new_player
from tests.games.series.results import play_to


def test_the_welcome_grant_comes_once_and_never_to_a_guest(db, client):
    user, guest = new_player(coins=0), create_guest()
    for each in (user, guest, user):
        client.force_login(each)
    assert (wallet_of(user.pk), wallet_of(guest.pk)) == ((5000, 0), (0, 0))


def test_the_daily_bonus_is_renewed_at_the_sites_midnight(db, client, frozen_time, settings):
    settings.TIME_ZONE = "Asia/Shanghai"
    client.force_login(user := new_player())
    for seconds, zone, coins in (
        (0, "UTC", 5500),
        (8 * 3600 - 1, "Pacific/Auckland", 5500),
        (1, "UTC", 6000),
    ):
        frozen_time.shift(seconds)
        client.cookies["shengji_zone"] = zone
        client.post("/wallet/claim/", {"grant": "daily"})
        assert wallet_of(user.pk).available == coins


def test_relief_is_for_the_broke_twice_a_day(db, frozen_time):
    user, given = new_player(), []
    for coins, days in ((500, 0), (499, 0), (0, 0), (0, 1), (0, 0)):
        if wallet_of(user.pk).available > coins:
            leave_with(user, coins)
        given.append(grants.claim_relief(user.pk))
        frozen_time.shift(days * 86400)
    assert given == [0, 1000, 1000, 0, 1000]


def test_frozen_coins_do_not_make_anyone_broke(sit_in_room):
    table = sit_in_room(coins=500)
    table.deal()
    assert grants.claim_relief(table.users[0].pk) == 0


def test_a_grant_that_staff_change_is_not_given_again(db):
    user = new_player()
    grants.claim_daily(user.pk)
    Grants.objects.update(daily=900)
    assert (grants.claim_daily(user.pk), grants.claim_daily(new_player().pk)) == (0, 900)


@pytest.mark.parametrize("method", ["get", "post"])
def test_a_guest_has_no_wallet(db, client, method):
    client.force_login(create_guest())
    path = "/wallet/" if method == "get" else "/wallet/claim/"
    assert getattr(client, method)(path).url.startswith("/accounts/login/")


def test_each_line_of_the_statement_has_its_balance_and_links_to_its_cause(sit_in_room, client):
    table = sit_in_room()
    play_to(table, 80)
    table.deal()
    client.force_login(table.users[0])
    rows = re.findall(r"<tr[^>]*>\s*<td>.*?</tr>", client.get("/wallet/").text, re.S)
    links = [re.search('href="(.*?)"', row)[1] for row in rows]
    first, second = (each.get_absolute_url() for each in Round.objects.order_by("pk"))
    assert links == [second, first, first, first, "/wallet/#grants"]
    assert [client.get(link).status_code for link in links] == [200] * 5
    assert [strip_tags(row).split()[-3:] for row in rows] == [
        ["−500", "+500", "4,900"],
        ["+400", "−400", "4,900"],
        ["–", "−100", "4,900"],
        ["−500", "+500", "5,000"],
        ["+5,000", "–", "5,000"],
    ]


def test_a_later_page_carries_the_balances_on(sit_in_room):
    table = sit_in_room()
    for points in (0, 80, 0):
        play_to(table, points)
    statement = Statement(table.users[1].pk)
    whole = list(statement.lines(statement.transfers))
    assert list(statement.lines(statement.transfers[4:7])) == whole[4:7]
    assert whole[0].after == wallet_of(table.users[1].pk)
