"""One-time links that sign a player in."""

import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import Group
from django.test import Client

from accounts.models import User
from tests.cast import PASSWORD, new_player
from tests.games.tournaments.events import Event
from tests.shengji.console.staff import client_of, confirmed, do, new_staff

NEW_PASSWORD = {"password1": "a new pass phrase", "password2": "a new pass phrase"}


def make_link(player, staff=None):
    path = f"/admin/accounts/user/{player.pk}/sign-in-link/"
    sheet = client_of(staff or new_staff("secretary")).post(path, confirmed(), follow=True)
    return re.search(r"/in/\w+/", sheet.text)[0]


def press(link, client=None):
    client = client or Client()
    client.get(link)
    client.post(link)
    return client


def signed_in_as(client):
    return int(client.session.get("_auth_user_id", 0))


@pytest.fixture
def ann(db, frozen_time):
    return new_player("Ann")


def test_opening_a_link_does_not_use_it_and_a_press_does(ann):
    link, chat_app = make_link(ann), Client()
    for _ in range(2):
        assert "Sign in as Ann" in chat_app.get(link).text
    assert signed_in_as(chat_app) == 0
    phone = press(link)
    assert signed_in_as(phone) == ann.pk
    assert (chat_app.post(link).status_code, signed_in_as(chat_app)) == (410, 0)
    assert "Ann" not in chat_app.get(link).text
    assert phone.get(link).url == "/lobby/"


def test_a_second_press_whose_first_was_never_answered_signs_in(ann, frozen_time):
    link, phone = make_link(ann), Client()
    phone.get(link)
    for seconds, user_id in ((0, ann.pk), (1, ann.pk), (60, 0)):
        frozen_time.shift(seconds)
        again = Client()
        again.cookies.update(phone.cookies)
        again.post(link)
        assert signed_in_as(again) == user_id


@pytest.mark.parametrize(("has_signed_in", "days"), [(False, 30), (True, 3)])
def test_it_expires(ann, frozen_time, has_signed_in, days):
    if has_signed_in:
        client_of(ann)
    link = make_link(ann)
    frozen_time.shift(timedelta(days=days, seconds=-1))
    assert Client().get(link).status_code == 200
    frozen_time.shift(1)
    assert signed_in_as(press(link)) == 0


@pytest.mark.parametrize(
    "change",
    [
        lambda player, staff: make_link(player),
        lambda player, staff: do(f"accounts/user/{player.pk}/password", password=PASSWORD),
        lambda player, staff: do(f"accounts/user/{player.pk}/sanction", kind="ban"),
        lambda player, staff: do(f"accounts/user/{player.pk}/erase"),
        lambda player, staff: do(f"accounts/user/{player.pk}/roles", is_superuser="on"),
        lambda player, staff: do(f"accounts/user/{staff.pk}/roles"),
    ],
    ids=["a new link", "a new password", "a ban", "deletion", "promotion", "its maker's dismissal"],
)
def test_it_is_ended_by(ann, change):
    link = make_link(ann, staff := new_staff("secretary"))
    change(ann, staff)
    assert signed_in_as(press(link)) == 0


def test_a_link_with_one_character_changed_is_no_link(ann):
    link = make_link(ann)
    assert signed_in_as(press(f"{link[:-2]}g/")) == 0


def test_only_a_superuser_makes_one_for_staff(db):
    moderator = new_staff("moderator")
    assert do(f"accounts/user/{moderator.pk}/sign-in-link", "secretary").status_code == 403
    assert signed_in_as(press(make_link(moderator, new_staff()))) == moderator.pk


def test_it_is_a_permission_of_its_own(ann):
    Group.objects.get(name="secretary").permissions.filter(codename="make_sign_in_links").delete()
    assert do(f"accounts/user/{ann.pk}/sign-in-link", "secretary").status_code == 403
    assert do("roster", "secretary", roster="Bo").status_code == 403


def test_only_its_maker_sees_a_sheet(ann):
    sheet = do(f"accounts/user/{ann.pk}/sign-in-link")
    assert "/in/" in sheet.client.get(sheet.url).text
    assert "/in/" not in client_of(new_staff()).get(sheet.url).text


def test_it_mends_a_forgotten_password_and_signs_other_devices_out(db):
    laptop = client_of(ann := new_player("Ann", password=PASSWORD))
    assert laptop.post("/accounts/password/choose/", NEW_PASSWORD).url == "/lobby/"
    assert User.objects.get(pk=ann.pk).check_password(PASSWORD)
    phone = press(make_link(ann))
    assert phone.post("/accounts/password/choose/", NEW_PASSWORD).url == "/lobby/"
    assert User.objects.get(pk=ann.pk).check_password(NEW_PASSWORD["password1"])
    assert [each.get("/accounts/").status_code for each in (phone, laptop)] == [200, 302]


def test_it_does_not_pass_a_second_factor(ann):
    ann.authenticator_set.create(type="totp", data={"secret": "A" * 32})
    assert signed_in_as(press(make_link(ann))) == 0


def test_on_a_shared_phone_it_replaces_whoever_was_signed_in(ann):
    link, phone = make_link(ann), client_of(new_player("Bo"))
    assert "Bo has no password" in phone.get(link).text
    assert signed_in_as(press(link, phone)) == ann.pk


def test_a_member_with_no_password_can_set_one_later_or_delete_the_account(ann, frozen_time):
    phone, bo = press(make_link(ann)), new_player("Bo")
    frozen_time.shift(timedelta(days=2))
    page = phone.get("/accounts/password/change/", follow=True)
    phone.post(page.request["PATH_INFO"], NEW_PASSWORD)
    assert User.objects.get(pk=ann.pk).check_password(NEW_PASSWORD["password1"])
    phone = press(make_link(bo))
    for name, is_deleted in (("", False), ("Ann", False), ("bo", True)):
        phone.post("/accounts/delete/", {"name": name})
        assert bool(User.objects.get(pk=bo.pk).erased_at) == is_deleted


def test_a_new_link_signs_a_lost_phone_out(ann):
    lost, new = (press(make_link(ann)) for _ in range(2))
    assert [each.get("/accounts/").status_code for each in (lost, new)] == [302, 200]


def test_it_mends_a_password_in_a_browser_that_has_played_as_a_guest(db):
    ann, phone = new_player("Ann", password=PASSWORD), Client()
    phone.post("/play/")
    press(make_link(ann), phone).post("/accounts/password/choose/", NEW_PASSWORD)
    assert User.objects.get(pk=ann.pk).check_password(NEW_PASSWORD["password1"])


@pytest.mark.parametrize(("maker", "is_kept"), [("secretary", False), ("superuser", True)])
def test_a_secretary_who_used_a_link_gains_nothing_when_its_player_is_promoted(ann, maker, is_kept):
    held = press(make_link(ann, new_staff(maker)))
    held.post("/accounts/password/choose/", NEW_PASSWORD)
    make_link(ann)
    do(f"accounts/user/{ann.pk}/roles", is_superuser="on")
    assert (held.get("/admin/").status_code == 200) == is_kept
    assert User.objects.get(pk=ann.pk).has_usable_password() == is_kept


def test_nobody_makes_their_own_or_one_for_their_organiser(db, frozen_time):
    event = Event(frozen_time, "swiss", rated=True)
    secretary, boss = event.pairs[0][0], new_staff()
    secretary.is_staff = True
    secretary.save()
    secretary.groups.set(Group.objects.filter(name="secretary"))
    for staff, player in ((boss, boss), (secretary, event.organiser)):
        path = f"/admin/accounts/user/{player.pk}/sign-in-link/"
        assert client_of(staff).post(path, confirmed()).status_code == 403
