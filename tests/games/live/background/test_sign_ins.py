"""A socket lasts no longer than the sign-in that opened it, in whichever process that ends."""

import os
import re
import subprocess

import pytest

from benchmarks.harness.servers import free_port, redis_server
from games.live.background.sign_ins import CHECK_EVERY_SECONDS
from tests.cast import PASSWORD
from tests.clients import Visitor, seat_friends
from tests.servers import BIN, Site, need
from tests.shengji.console.staff import confirmed

pytestmark = pytest.mark.database

NEW_PASSWORD = "another-long-secret"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Sockets go to the process at `other_url`, and pages to the first."""
    need("redis-server")
    directory = tmp_path_factory.mktemp("site")
    url = os.environ.get("TEST_DATABASE_URL")
    with redis_server(directory) as redis, Site(directory, postgresql_url=url) as site:
        site.env |= {"REDIS_URL": redis.url, "EMAIL_URL": "smtp://127.0.0.1:1"}
        site.serve()
        site.serve(port=(port := free_port()))
        site.other_url = f"http://127.0.0.1:{port}"
        yield site


def sign_up(visitor, name):
    visitor.post("/accounts/signup/", username=name, password1=PASSWORD, password2=PASSWORD)


def sign_out(site, first, second, name, user_id):
    first.post("/accounts/logout/")
    return PASSWORD


def change_password(site, first, second, name, user_id):
    new = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    second.post("/accounts/password/change/", oldpassword=PASSWORD, **new)


def reset_by_link(site, first, second, name, user_id):
    key = site.python(
        "from allauth.account.forms import default_token_generator as keys;"
        "from allauth.account.utils import user_pk_to_url_str as text;"
        f"user = User.objects.get(pk={user_id}); print(text(user), keys.make_token(user))"
    )
    user, token = key.split()
    second.get(f"/accounts/password/reset/key/{user}-{token}/")
    new = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    second.post(f"/accounts/password/reset/key/{user}-set-password/", **new)


def reset_by_staff(site, first, second, name, user_id):
    staff = Visitor(site.url)
    link = re.search(r"/admin/first-run/\S+", site.log.read_text())[0]
    staff.post(link, username="Boss", password1=PASSWORD, password2=PASSWORD)
    staff.post(f"/admin/accounts/user/{user_id}/password/", **confirmed(password=NEW_PASSWORD))


def reset_by_command(site, first, second, name, user_id):
    # With no terminal of its own, it reads the password from standard input.
    subprocess.run(
        [BIN / "shengji", "changepassword", name],
        input=f"{NEW_PASSWORD}\n" * 2,
        env=site.env,
        start_new_session=True,
        capture_output=True,
        check=True,
        text=True,
    )


RESETS = [reset_by_link, reset_by_staff, reset_by_command]


@pytest.mark.parametrize("end", [sign_out, change_password, *RESETS])
def test_the_socket_is_closed_and_its_seat_is_merely_away(site, visit, end):
    first, second, friend = visit(site, 3)
    sign_up(first, name := end.__name__.replace("_", ""))
    second.post("/accounts/login/", login=name, password=PASSWORD)
    token = re.search(r"sj_[\w-]+", second.post("/accounts/tokens/", label="Mine"))[0]
    seat_friends([friend, first])
    code = friend.code
    socket, watching = first.connect(url=site.other_url), friend.connect()
    user_id = watching.until(lambda view: "away" not in view["seats"][1])["seats"][1]["player"]
    for _ in range(5 if end in RESETS else 0):
        Visitor(site.url).post("/accounts/login/", login=name, password="a guess")

    password = end(site, first, second, name, user_id) or NEW_PASSWORD
    assert socket.close_code() == 4401
    assert watching.until(lambda view: "away" in view["seats"][1])["seats"][1]["player"] == user_id
    again = first.connect(code, site.other_url)
    assert (again.receive()["code"], again.close_code()) == ("signed_out", 4403)
    status = Visitor(site.url).status("/api/v1/me/wallet/", Authorization=f"Bearer {token}")
    assert status == (401 if end in RESETS else 200)

    first.post("/accounts/login/", login=name, password=password)
    assert first.connect(code, site.other_url).ask("sit", seat=2)["type"] == "done"


def test_signing_out_elsewhere_leaves_this_device_at_the_table(site, visit):
    first, second, leaver = visit(site, 3)
    sign_up(first, "Two devices")
    second.post("/accounts/login/", login="Two devices", password=PASSWORD)
    seat_friends([first, leaver])
    socket, other = (each.connect(url=site.other_url) for each in (first, leaver))
    other.receive()
    for visitor in (second, leaver):
        visitor.post("/accounts/logout/")
    assert other.close_code() == 4401
    assert socket.ask("sit", seat=2)["type"] == "done"


def test_playing_renews_a_session_in_any_process(site, visit):
    (guest,) = visit(site, 1)
    guest.post("/play/")
    mine = f"Session.objects.filter(pk={guest.cookies['shengji_session']!r})"
    site.python(
        "from datetime import timedelta; from django.utils import timezone;"
        f"row = {mine}.get(); data = row.get_decoded() | {{'renewed_on': '2001-01-01'}};"
        "Session.objects.save(row.pk, data, timezone.now() + timedelta(hours=1))"
    )
    guest.url = site.other_url
    guest.post("/play/")
    left = (
        f"from django.utils import timezone as t; print(({mine}.get().expire_date - t.now()).days)"
    )
    assert site.python(left) == "364"


def test_two_checks_fit_in_the_five_seconds_that_the_protocol_promises():
    assert 2 * CHECK_EVERY_SECONDS < 5
