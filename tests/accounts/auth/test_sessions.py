"""Staying signed in, what a browser may keep, tokens and preferences."""

import json
import re

import pytest
from django.contrib.sessions.models import Session

from accounts.auth.api_tokens import issue_token
from accounts.models import User
from accounts.services.users import create_guest
from shengji.tasks import forget_idle_guests, forget_old_sessions
from tests.cast import PASSWORD, new_player

DAY = 86400


@pytest.mark.slow
def test_a_guest_who_keeps_coming_is_never_signed_out_or_forgotten(db, client, frozen_time):
    client.force_login(guest := create_guest())
    for _ in range(15):
        frozen_time.shift(29 * DAY)
        forget_idle_guests.apply().get()
        forget_old_sessions.apply().get()
        assert client.get("/").cookies["shengji_session"]["max-age"] == 365 * DAY
    assert client.get(f"/players/{guest.pk}/rounds/").status_code == 200
    assert "shengji_session" not in client.get("/").cookies


def test_a_guest_is_told_when_they_would_be_forgotten(sit, client):
    table = sit(people=1)
    paths = ["/", "/lobby/", table.table.get_absolute_url()]
    client.force_login(guest := table.users[0])
    for path in (*paths, f"/players/{guest.pk}/rounds/"):
        assert "stay away for 30 days" in client.get(path).text
    client.force_login(new_player())
    assert not any("stay away" in client.get(path).text for path in paths)


@pytest.mark.parametrize("path", ["/accounts/email/", "/leaderboards/coins/", "/api/v1/me/wallet/"])
def test_no_browser_may_store_what_a_player_was_shown(db, client, path):
    client.force_login(new_player())
    assert "no-store" in client.get(path)["Cache-Control"]
    assert "no-store" not in client.get("/words.js")["Cache-Control"]


def test_a_token_is_made_once_and_shown_once(db, client):
    client.force_login(user := new_player())
    first, again = (client.post("/accounts/tokens/", {"label": "Mine"}) for _ in range(2))
    assert first.url == again.url
    token = re.search(r"sj_[\w-]+", client.get(first.url).text)[0]
    reloaded = client.get(first.url).text
    assert ("sj_" in reloaded, "is shown only once" in reloaded) == (False, True)
    assert (user.tokens.count(), token in str(dict(client.session))) == (1, False)


@pytest.mark.parametrize(("answer", "left"), [({"revoke_tokens": "on"}, 0), ({}, 1)])
def test_a_change_of_password_offers_to_revoke_tokens(db, client, answer, left):
    client.force_login(user := new_player(password=PASSWORD))
    assert "revoke_tokens" not in client.get("/accounts/password/change/").text
    issue_token(user, "Mine")
    assert "revoke_tokens" in client.get("/accounts/password/change/").text
    form = {"oldpassword": PASSWORD, "password1": "second-secret", "password2": "second-secret"}
    assert client.post("/accounts/password/change/", form | answer).status_code == 302
    assert user.tokens.count() == left


@pytest.mark.parametrize(
    ("muted", "status"),
    [
        ([2**53] * 500, 204),
        ([10**1900] * 500, 413),
        ([10**1900], 400),
        ([0], 400),
        ([1] * 501, 400),
    ],
    ids=["the most", "950 kB", "a long number", "no id", "too many"],
)
def test_preferences_are_bounded(db, client, muted, status):
    client.force_login(new_player())
    answer = client.post("/accounts/preferences/", {"muted": muted}, "application/json")
    assert answer.status_code == status
    assert len(json.dumps(User.objects.get().preferences)) < 10_000


def test_a_request_with_a_token_makes_no_session(db, client):
    headers = {"Authorization": f"Bearer {issue_token(new_player(), 'Mine')}"}
    assert client.get("/api/v1/me/wallet/", headers=headers).cookies == {}
    assert not Session.objects.exists()
