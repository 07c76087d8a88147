"""The first-run link, and the second factor."""

import pytest
from allauth.mfa.totp.internal import auth

from accounts.models import User
from shengji.console.views.first_run import first_run_path
from tests.cast import PASSWORD, new_player
from tests.shengji.console.staff import client_of

BOSS = {"username": "老板", "password1": PASSWORD, "password2": PASSWORD}


def code_for(secret):
    return auth.format_hotp_value(
        auth.hotp_value(secret, list(auth.yield_hotp_counters_from_time())[1])
    )


def test_the_first_run_link_works_once(db, client):
    link = first_run_path()
    assert client.post(link[:-3] + "xx/", BOSS).status_code == 410
    assert client.post(link, BOSS | {"password2": ""}).status_code == 200
    assert client.post(link, BOSS, follow=True).redirect_chain == [("/admin/", 302)]
    assert first_run_path() is None
    User.objects.update(is_staff=False)
    assert client_of(new_player()).post(link).status_code == 410
    assert client_of(new_player()).post(first_run_path()).url == "/admin/"


def test_the_link_lasts_a_day(db, frozen_time, client):
    link = first_run_path()
    frozen_time.shift(86_401)
    assert client.get(link).status_code == 410


@pytest.mark.slow
def test_a_second_factor_guards_the_console_and_its_attempts_are_limited(db, frozen_time):
    new_player("Boss", password=PASSWORD, is_staff=True)
    credentials = {"login": "Boss", "password": PASSWORD}
    client = client_of(None)
    client.post("/accounts/login/", credentials)
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    secret = client.get("/accounts/2fa/totp/activate/").context["form"].secret
    client.post("/accounts/2fa/totp/activate/", {"code": code_for(secret)})

    def gets_in(*codes):
        frozen_time.shift(600)
        client = client_of(None)
        assert client.post("/accounts/login/", credentials).url == "/accounts/2fa/authenticate/"
        for code in codes:
            client.post("/accounts/2fa/authenticate/", {"code": code or code_for(secret)})
        return client.get("/admin/").status_code == 200

    assert [gets_in(), gets_in("000000", None), gets_in(*["000000"] * 5, None)] == [
        False,
        True,
        False,
    ]
