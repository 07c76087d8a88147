"""Names that look alike, passwords' hashes, old pages, and a guest who signs in."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import current_thread

import pytest
from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from django.contrib.auth.hashers import Argon2PasswordHasher
from django.test import Client

from accounts.auth.hashers import Argon2Hasher
from accounts.models import User
from games.series.models import Partnership, RoundPlayer, Tally
from games.tables.models import Report
from shengji import settings as real_settings
from shengji.console.views.first_run import first_run_path
from tests.accounts.test_accounts import sign_in, sign_up
from tests.cast import PASSWORD, new_player
from tests.games.history.views.test_pages import as_seen_by
from tests.games.tables.sitting import RoomSitting


@pytest.mark.parametrize(
    ("name", "twin"),
    [
        ("Alice", "\u0410lice"),
        ("Alice", "\u0410LICE"),
        ("Alice", "AIice"),
        ("BOB", "\u0412\u041e\u0412"),
        ("Tom", "T0rn"),
        ("买买提·艾力", "买买提•艾力"),
    ],
    ids=ascii,
)
def test_a_name_that_looks_like_another_is_taken(db, client, name, twin):
    new_player(name)
    assert "already has that name" in sign_up(client, twin).text
    assert "already has that name" in client.post("/tables/new/", {"name": twin}).text


@pytest.mark.parametrize(
    "name",
    [
        "Admin",
        "\u0410dm1n_01",
        "客服",
        "官方客服小王",
        "Shengji Support",
        "系统",
        "管理员",
        "Site Admin",
        "Admin_Bob",
        "Admin小王",
        "Shengji Team",
        "系统消息",
        "管理人员",
    ],
    ids=ascii,
)
def test_official_names_are_for_staff(db, client, name):
    assert "the site&#x27;s staff" in sign_up(client, name).text
    assert "the site&#x27;s staff" in client.post("/tables/new/", {"name": name}).text
    client.post(first_run_path(), {"username": name, "password1": PASSWORD, "password2": PASSWORD})
    assert User.objects.get().is_superuser


@pytest.mark.parametrize("name", ["[Admin]", "★Admin★", "客.服"], ids=ascii)
def test_a_guests_marks_do_not_hide_an_official_name(db, client, name):
    assert "the site&#x27;s staff" in client.post("/tables/new/", {"name": name}).text


@pytest.mark.parametrize("name", ["B\u043et East", "DeIeted player", "Gu\u0435st 1234"], ids=ascii)
def test_a_name_that_looks_like_the_sites_word_for_someone_is_taken(db, client, name):
    assert "already has that name" in sign_up(client, name).text


def test_innocent_names_are_free(db):
    names = ["Badminton", "Stafford", "升级高手", "Alice", "Alicia", "Zoë", "Zoe", "王一", "王二"]
    assert [sign_up(Client(), name).status_code for name in names] == [302] * len(names)


@pytest.mark.parametrize("dot", "•・‧･")
def test_any_keyboards_dot_is_the_one_in_a_name(db, client, dot):
    sign_up(client, f"买买提{dot}艾力")
    assert User.objects.get().username == "买买提·艾力"
    assert sign_in(f"买买提{dot}艾力").status_code == 302


@pytest.mark.slow
def test_a_real_site_hashes_as_owasp_says_and_keeps_stronger_hashes():
    assert real_settings.PASSWORD_HASHERS == ["accounts.auth.hashers.Argon2Hasher"]
    hasher, salt = Argon2Hasher(), "a salt that is long enough"
    assert "$argon2id$v=19$m=19456,t=2,p=1$" in hasher.encode(PASSWORD, salt)
    stored = Argon2PasswordHasher().encode(PASSWORD, salt)
    assert (hasher.verify(PASSWORD, stored), hasher.must_update(stored)) == (True, False)


def test_hashes_take_turns_on_one_thread(monkeypatch):
    monkeypatch.setattr(Argon2PasswordHasher, "encode", lambda *_: current_thread())
    monkeypatch.setattr(Argon2PasswordHasher, "verify", lambda *_: current_thread())
    calls = [Argon2Hasher().encode, Argon2Hasher().verify] * 10
    with ThreadPoolExecutor(8) as pool:
        (thread,) = set(pool.map(lambda call: call("", ""), calls))
    assert thread.name.startswith("passwords")


def test_a_page_from_before_signing_up_still_works(sit):
    table, client = sit(people=2), Client(enforce_csrf_checks=True)
    client.force_login(table.users[0])
    token = {"csrfmiddlewaretoken": str(client.get("/").context["csrf_token"])}
    sign_up(client, "Ann", **token)
    report = token | {"player": table.users[1].pk, "reason": "abuse"}
    assert client.post(f"/t/{table.table.code}/report/", report).status_code == 204
    assert Report.objects.get().reporter.username == "Ann"


def test_a_report_is_a_repeat_only_for_a_moment(sit):
    table = sit(people=2)
    client, filed = as_seen_by(table.users[0]), []
    for seconds in (0, 1, 600):
        table.wait(seconds)
        client.post(
            f"/t/{table.table.code}/report/", {"player": table.users[1].pk, "reason": "abuse"}
        )
        filed.append(Report.objects.count())
    assert filed == [1, 1, 2]


def test_a_sign_up_that_is_sent_again_signs_in_only_with_its_password(db):
    sign_up(Client(), "Ann")
    assert "already has that name" in sign_up(Client(), "Ann", "not her password").text
    sign_up(again := Client(), "Ann")
    assert json.loads(again.get("/accounts/export/").getvalue())["id"] == User.objects.get().pk


@pytest.mark.slow
@pytest.mark.parametrize("way", ["password", "reset", "confirmation"])
def test_a_guest_who_signs_in_brings_their_rounds(frozen_time, db, settings, way):
    table = RoomSitting(frozen_time, rated=False, stake=0)
    guest, _, partner, _ = table.users
    User.objects.filter(pk=guest.pk).update(is_guest=True)
    round_id = table.play_round().round_id
    ann, client = new_player("Ann", password=PASSWORD), as_seen_by(guest)
    Tally.objects.create(user=ann, played=2)
    assert "will move to your account" in client.get("/accounts/login/").text
    if way == "confirmation":
        address = EmailAddress.objects.create(user=ann, email="ann@example.org", primary=True)
        link = f"/accounts/confirm-email/{EmailConfirmationHMAC(address).key}/"
        assert (client.get(link).status_code, client.post(link).status_code) == (200, 302)
    if way != "reset":
        client.post("/accounts/login/", {"login": "Ann", "password": PASSWORD})
    else:
        settings.SENDS_MAIL = True
        key = f"{user_pk_to_url_str(ann)}-{default_token_generator.make_token(ann)}"
        form = client.get(f"/accounts/password/reset/key/{key}/").url
        client.post(form, {"password1": "new-secret", "password2": "new-secret"})
    assert f"/rounds/{round_id}/" in client.get(f"/players/{ann.pk}/rounds/").text
    assert Tally.objects.get(user=ann).played == 3
    assert RoundPlayer.objects.get(user=partner).partner == ann
    assert Partnership.objects.get(user=partner).partner == ann


def test_a_guest_whose_sign_in_is_refused_keeps_their_seat(sit):
    table = sit(people=2)
    new_player("Ann", password=PASSWORD).sanctions.create(kind="ban")
    as_seen_by(table.users[1]).post("/accounts/login/", {"login": "Ann", "password": PASSWORD})
    assert list(table.state.people) == [0, 1]
