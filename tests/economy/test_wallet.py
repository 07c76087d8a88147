import re

import pytest
from django.utils import timezone
from django.utils.html import strip_tags

from accounts.services.users import create_guest
from economy.ledger import wallet_of
from economy.models import Grants
from economy.services import grants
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


@pytest.mark.slow
def test_each_entry_has_its_balance_and_opens_to_transfers_that_link_to_their_cause(
    sit_in_room, client
):
    table = sit_in_room()
    play_to(table, 80)
    table.deal()
    client.force_login(table.users[0])
    page = client.get("/wallet/").text
    rows = re.findall(r"<tr[^>]*>\s*<td>.*?</tr>", page, re.S)
    links = [re.search('href="(.*?)"', row)[1] for row in rows]
    first, second = (each.get_absolute_url() for each in Round.objects.order_by("pk"))
    assert links == [second, first, first, first, "/wallet/#grants"]
    assert [client.get(link).status_code for link in links] == [200] * 5
    assert [strip_tags(row).split()[-2:] for row in rows] == [
        ["−500", "+500"],
        ["−500", "+500"],
        ["–", "−100"],
        ["+400", "−400"],
        ["+5,000", "–"],
    ]
    assert re.findall(r"Balance ([\d,]+)", page) == ["4,900", "4,900", "5,000"]


def test_a_later_page_carries_the_balances_on(sit_in_room):
    table = sit_in_room()
    for points in (0, 80, 0):
        play_to(table, points)
    statement = Statement(table.users[1].pk)
    whole = list(statement.lines(statement.transfers))
    assert list(statement.lines(statement.transfers[4:7])) == whole[4:7]
    assert whole[0].after == wallet_of(table.users[1].pk)


def entries_in(response):
    return [
        (day.date.day, day.total, [(each.change, each.balance) for each in day.entries])
        for day in response.context["days"]
    ]


def test_a_round_is_one_entry_and_each_of_the_readers_days_has_a_total(
    sit_in_room, client, frozen_time
):
    table = sit_in_room()
    user, today = table.users[0], timezone.localdate().day
    play_to(table, 80)
    first = wallet_of(user.pk).total - 5000
    frozen_time.shift(10 * 3600)
    grants.claim_daily(user.pk)
    client.force_login(user)
    after = [(500, 5500 + first), (first, 5000 + first), (5000, 5000)]
    assert entries_in(client.get("/wallet/")) == [(today, 5500 + first, after)]
    client.cookies["shengji_zone"] = "Asia/Shanghai"
    assert entries_in(client.get("/wallet/")) == [
        (today + 1, 500, after[:1]),
        (today, 5000 + first, after[1:]),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("size", [4, 5, 6])
def test_no_page_splits_a_round_or_a_days_total(sit_in_room, client, monkeypatch, size):
    monkeypatch.setattr("economy.views.TRANSFERS_A_PAGE", size)
    table = sit_in_room()
    for points in (80, 0, 120):
        play_to(table, points)
    client.force_login(user := table.users[0])
    entries, before = [], ""
    while before is not None:
        context = client.get(f"/wallet/?before={before}").context
        (day,) = context["days"]
        assert day.total == wallet_of(user.pk).total
        entries += day.entries
        before = context["page"].next_before
    assert [each.lines[-1].kind for each in entries] == [*["freeze"] * 3, "welcome"]
    assert sum(len(each.lines) for each in entries) == Statement(user.pk).transfers.count()
