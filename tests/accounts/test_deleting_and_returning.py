"""Deleting an account ends no sanction and no wait, and earns no second welcome grant."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Mark, User
from economy.ledger import Wallet, wallet_of
from economy.services.grants import claim_daily, claim_relief, offers_to
from games.series.escape_waits import next_wait_minutes, waits_until
from games.tables.lobby.quick_match import quick_match
from games.tables.models import Room
from games.tables.store.admission import EntryRefusal
from shengji import personal_data
from shengji.tasks import forget_old_marks
from tests.cast import PASSWORD, export_of
from tests.games.rules.notation import refused
from tests.games.tables.sitting import RoomSitting

HOME, ELSEWHERE = "203.0.113.5", "198.51.100.7"

pytestmark = pytest.mark.usefixtures("db", "frozen_time")


def sign_up(client, name, **more):
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    client.post("/accounts/signup/", form | more)
    return User.objects.filter(username=name).first()


def delete(client, user):
    client.post("/accounts/delete/", {"password": PASSWORD})
    assert User.objects.get(pk=user.pk).erased_at


def escape_twice(time, user):
    for _ in range(2):
        table = RoomSitting(time, ratings=(0,))
        quick_match(table.room.pk, user)
        table.users.append(user)
        table.connect(1)
        seat = table.deal().seat_of(user.pk)
        table.users = {seat: user}
        table.escape(seat)


@pytest.mark.slow
@pytest.mark.parametrize("keeps", ["browser", "address"])
def test_a_wait_a_sanction_and_the_name_outlive_the_account(frozen_time, keeps):
    client = Client(REMOTE_ADDR=HOME)
    first = sign_up(client, "Runner")
    escape_twice(frozen_time, first)
    until = timezone.now() + timedelta(days=3)
    first.sanctions.create(kind="suspend", reason="Something private", until=until)
    wait = waits_until(first.pk)
    delete(client, first)
    if keeps == "browser":
        client.defaults["REMOTE_ADDR"] = ELSEWHERE
    else:
        client.cookies.clear()

    assert (
        sign_up(client, "Runner"),
        sign_up(client, "RUNNER"),
        sign_up(client, "Runn\u0435r"),
    ) == (None,) * 3
    second = sign_up(client, "Walker")
    assert (wallet_of(second.pk), waits_until(second.pk), next_wait_minutes(second.pk)) == (
        (0, 0),
        wait,
        15,
    )
    assert list(second.sanctions.values_list("kind", "until")) == [("suspend", until)]
    assert "Something private" not in client.get("/lobby/").text
    assert "no welcome grant" in client.get("/accounts/inbox/").text
    second.sanctions.all().delete()
    with refused(EntryRefusal.WAIT):
        quick_match(Room.objects.get(name_en="Rated series").pk, second)

    delete(client, second)
    assert waits_until(sign_up(client, "Third").pk) == wait


def test_signing_up_twice_at_the_address_does_not_shake_it_off():
    personal_data.delete(sign_up(Client(REMOTE_ADDR=HOME), "Runner"))
    later = [sign_up(Client(REMOTE_ADDR=HOME), name) for name in ("Walker", "Sprinter")]
    assert [wallet_of(each.pk).total for each in later] == [0, 0]


def test_a_browser_once_borrowed_is_not_remembered_anew_on_deleting(frozen_time):
    friends = Client()
    first = sign_up(friends, "Runner")
    friends.post("/accounts/logout/")
    frozen_time.shift(timedelta(days=89))
    personal_data.delete(first)
    frozen_time.shift(timedelta(days=2))
    assert wallet_of(sign_up(friends, "Friend").pk).total == 5000


def test_a_family_at_the_address_inherits_nothing():
    sign_up(Client(REMOTE_ADDR=HOME), "Mother")
    son = sign_up(Client(REMOTE_ADDR=HOME), "Son")
    son.sanctions.create(kind="suspend", reason="x")
    personal_data.delete(son)
    daughter = sign_up(Client(REMOTE_ADDR=HOME), "Daughter")
    assert (wallet_of(daughter.pk), daughter.sanctions.count()) == ((5000, 0), 0)


def test_all_is_forgotten_after_90_days_as_the_page_says(frozen_time):
    client = Client(REMOTE_ADDR=HOME)
    first = sign_up(client, "Runner")
    assert all(
        words in client.get("/accounts/delete/").text for words in ("90 days", "keyed hashes")
    )
    assert {each["kind"] for each in export_of(first)["marks"]} == {"browser", "address"}
    delete(client, first)
    frozen_time.shift(timedelta(days=89))
    forget_old_marks()
    assert sign_up(client, "Runner") is None
    frozen_time.shift(timedelta(days=1, seconds=1))
    forget_old_marks()
    assert not Mark.objects.exists()
    assert wallet_of(sign_up(client, "Runner").pk) == (5000, 0)


def test_it_renews_no_bonus_of_the_day_and_the_next_page_says_why(client):
    first = sign_up(client, "Ann")
    assert claim_daily(first.pk) == 500
    delete(client, first)
    second = sign_up(client, "Bo")
    assert "has no welcome grant" in client.get("/lobby/").text
    assert (claim_daily(second.pk), claim_relief(second.pk)) == (0, 1000)
    delete(client, second)
    assert offers_to(sign_up(client, "Cy").pk, Wallet(0, 0)).reliefs_left == 1
