import pytest
from django.test import Client
from django.utils import translation

from accounts.models import Title, User
from accounts.names.lookalikes import is_label
from accounts.names.spelling import name_key
from accounts.services.ratings import title_at
from accounts.services.users import create_guest
from economy.ledger import wallet_of
from games.tables.store.lookups import table_of
from games.tables.wording import BOT_NAMES, describe_bot
from tests.cast import PASSWORD, new_player


def sign_up(client, name, password=PASSWORD, **more):
    form = {"username": name, "password1": password, "password2": password} | more
    return client.post("/accounts/signup/", form)


def sign_in(name, password=PASSWORD, host="localhost"):
    return Client(headers={"Host": host}).post(
        "/accounts/login/", {"login": name, "password": password}
    )


@pytest.mark.parametrize("name", ["王小明", "Ann Lee", "x", "买买提·艾力", "Zoë_99"])
def test_a_name_and_a_password_are_enough(db, client, name):
    assert sign_up(client, name).url == "/lobby/"
    user = User.objects.get()
    assert (user.username, wallet_of(user.pk)) == (name, (5000, 0))
    assert user.password.startswith("argon2")


TWINS = [
    "strasse\u2065\ufff0王\U000e0080",
    "STRASSE王",
    "ｓｔｒａｓｓｅ王",
    "Straße王",
    "stra\u200bsse王\u3164",
    "strasse\u3000王\ufe0f",
    "\u202estrasse王",
]


@pytest.mark.parametrize("twin", TWINS, ids=ascii)
def test_names_that_differ_by_case_width_or_invisible_characters_are_one(db, client, twin):
    sign_up(Client(), "Strasse王")
    assert "already has that name" in sign_up(client, twin, "not their password").text
    assert "already has that name" in client.post("/tables/new/", {"name": twin}).text
    assert sign_in(twin).status_code == 302
    assert name_key(name_key(twin)) == name_key(twin)


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"name": "名" * 21}, "at most 20 characters"),
        ({"name": "\u200b\u3164"}, "required"),
        ({"name": "Peanut bot"}, "already has"),
        ({"name": "游客 1234"}, "already has"),
        ({"name": "<b>"}, "Begin with a letter"),
        ({"name": "=1+1"}, "Begin with a letter"),
        ({"name": "a", "password": "short"}, "8 to 256"),
        ({"name": "a", "password": "x-" * 200}, "8 to 256"),
        ({"name": "a" + "\u0301\u0316" * 80_000}, "at most 20 characters"),
    ],
)
def test_bad_input_is_named(db, client, form, cause):
    assert cause in sign_up(client, **form).text
    assert not User.objects.exists()


@pytest.mark.slow
def test_a_guest_who_registers_keeps_their_seat_and_history(sit, client):
    table = sit(people=1)
    table.play_round()
    client.force_login(guest := table.users[0])
    sign_up(client, "老王")
    user = User.objects.get()
    assert (user.pk, user.display_name, table_of(user.pk)) == (guest.pk, "老王", table.table)
    assert f"/rounds/{table.state.round_id}/" in client.get(user.get_absolute_url()).text
    assert client.get("/wallet/").status_code == 200


def test_signing_up_again_cannot_take_over_the_account(db, client):
    sign_up(client, "first")
    sign_up(client, "second", password="another-password")
    assert (User.objects.get().username, sign_in("first").status_code) == ("first", 302)


@pytest.mark.parametrize(
    "page", ["", "email/", "password/set/", "password/change/", "export/", "delete/"]
)
def test_a_guest_has_no_account_pages(db, client, page):
    client.force_login(create_guest())
    assert client.get(f"/accounts/{page}").url.startswith("/accounts/login/")


def test_five_wrong_passwords_lock_every_spelling_of_a_name_for_five_minutes(db, frozen_time):
    new_player("Ann", password=PASSWORD)
    for name in ("ann", "ANN", "Ａnn", "A nn", "An\u200bn"):
        assert "do not match" in sign_in(name, "wrong").text
    assert "Too many wrong passwords" in sign_in("Ann", host="localhost:1").text
    frozen_time.shift(301)
    assert sign_in("Ann").status_code == 302


def test_a_password_is_changed(db, client):
    sign_up(client, "Ann")
    change = {"oldpassword": PASSWORD, "password1": "second-secret", "password2": "second-secret"}
    client.post("/accounts/password/change/", change)
    assert [sign_in("Ann", each).status_code for each in (PASSWORD, "second-secret")] == [200, 302]


def test_an_email_address_is_added_and_removed(db, client):
    sign_up(client, "Ann")
    page = client.post("/accounts/email/", {"email": "a@club.test", "action_add": ""}, follow=True)
    assert "a@club.test" in page.text
    client.post("/accounts/email/", {"email": "a@club.test", "action_remove": ""})
    assert not User.objects.get().emailaddress_set.exists()


def test_guests_are_limited_for_each_address(db, settings):
    settings.ACCOUNT_RATE_LIMITS = {"new_guest": "2/h/ip"}
    statuses = [Client(REMOTE_ADDR=f"127.0.0.{n}").post("/play/").status_code for n in (1, 1, 1, 2)]
    assert (statuses, User.objects.count()) == ([302, 302, 429, 302], 3)


@pytest.mark.parametrize(
    ("rating", "title"),
    [
        (-9, "Newcomer"),
        (99, "Apprentice"),
        (100, "Regular"),
        (400, "Expert"),
        (1200, "Master"),
        (3000, "Legend"),
    ],
)
def test_titles_include_the_thresholds_of_k(db, rating, title):
    assert str(title_at(list(Title.objects.all()), rating)) == title


def test_a_guest_who_signs_in_gives_up_their_seat(sit, client):
    table = sit(people=2)
    new_player("Ann", password=PASSWORD)
    client.force_login(table.users[1])
    client.post("/accounts/login/", {"login": "Ann", "password": PASSWORD})
    assert list(table.state.people) == [0]


def test_staff_sign_in_where_attempts_are_limited(db, client):
    new_player("Boss", password=PASSWORD, is_staff=True)
    url = client.post("/admin/login/", {"username": "Boss", "password": PASSWORD}).url
    assert url == "/accounts/login/?next=/admin/"
    assert client.post(url, {"login": "Boss", "password": PASSWORD}).url == "/admin/"


@pytest.mark.parametrize("language", ["en", "zh-hans"])
def test_nobody_can_pass_for_a_bot(language):
    with translation.override(language):
        assert all(is_label(str(describe_bot(face))) for face in range(len(BOT_NAMES)))
