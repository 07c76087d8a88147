"""A site for members shows a stranger nothing, by any route."""

import re
from itertools import product

import pytest
from django.core.cache import caches
from django.db import transaction
from django.test import Client
from django.urls import get_resolver
from django.utils.regex_helper import normalize

from accounts.auth.api_tokens import issue_token
from accounts.models import Club, User
from accounts.services.club import stored_club
from games.series.models import Round
from games.tables.models import Table
from games.tournaments.models import Tournament
from shengji.middleware.members_only import OPEN_ROUTES
from shengji.routing import socket_routes
from tests.browser.crowded_site import fill
from tests.cast import PASSWORD, new_player
from tests.clients import Visitor, seat_friends
from tests.shengji.console.staff import client_of, do

NAMED = "Zhuge"


def close_site(access="approved"):
    Club.objects.filter(pk=stored_club().pk).update(access=access)


def every_route(patterns, start=""):
    """Yield each route as a format string, with the names of its parameters."""
    for each in patterns:
        regex = start + each.pattern.regex.pattern.removeprefix("^")
        if hasattr(each, "url_patterns"):
            yield from every_route(each.url_patterns, regex)
        else:
            yield normalize(regex)[0]


def every_path(pages):
    """Return the pages that are known to be full, and each route with values that exist."""
    values = {
        "code": Table.objects.filter(closed_at=None).values_list("code", flat=True)[:3],
        "key": [stored_club().invitation_key],
        "kind": ["pause"],
    }
    paths = {path for each in pages.values() for path in each if not path.startswith("/in/")}
    for template, names in every_route(get_resolver().url_patterns):
        for chosen in product(*(values.get(name, [1]) for name in names)):
            paths.add("/" + template % dict(zip(names, chosen, strict=True)))
    round_ = Round.objects.filter(status="complete").first()
    return sorted(
        paths
        | {
            f"/rounds/{round_.pk}/replay/?key={round_.share_key}",
            f"/tournaments/join/?code={Tournament.objects.last().code}",
            "/api/v1/leaderboards/rating/?period=1",
        }
    )


def paths_that_name_someone(paths, user, token=None, methods=("get", "post")):
    found = set()
    for path, method in product(paths, methods):
        caches["memory"].clear()
        with transaction.atomic():
            client = (
                Client(headers={"Authorization": f"Bearer {token}"}) if token else client_of(user)
            )
            response = getattr(client, method)(path, follow=True)
            assert response.status_code < 500, path
            if NAMED.encode() in response.getvalue() + response.serialize_headers():
                found.add(path)
            transaction.set_rollback(True)
    return found


@pytest.mark.slow
def test_a_stranger_a_guest_an_applicant_and_a_removed_member_learn_no_name(db, frozen_time):
    pages, users = fill(frozen_time)
    removed, guest, applicant = users["player"], users["guest"], new_player(standing="applicant")
    for user in User.objects.exclude(pk__in=[removed.pk, guest.pk, applicant.pk]):
        user.username, user.nickname = f"{NAMED} {user.pk}", NAMED * user.is_guest
        user.save()
    paths = every_path(pages)
    assert len(paths_that_name_someone(paths, None, methods=["get"])) > 15

    close_site()
    do(f"accounts/user/{removed.pk}/remove-member")
    for user in (None, guest, applicant, removed):
        assert paths_that_name_someone(paths, user) == set(), user
    api = [path for path in paths if path.startswith("/api/")]
    for user in (applicant, removed):
        assert paths_that_name_someone(api, None, issue_token(user, "old")) == set(), user
    assert paths_that_name_someone(api, None, issue_token(new_player(), "a member's"))


@pytest.mark.database
def test_no_socket_is_open_to_someone_who_is_not_a_member(new_site):
    new_site.serve()
    member, applicant, removed, guest, stranger = (
        new_site.enter_context(Visitor(new_site.url)) for _ in range(5)
    )
    for name, each in {NAMED: member, "Applicant": applicant, "Removed": removed}.items():
        each.post("/accounts/signup/", username=name, password1=PASSWORD, password2=PASSWORD)
    seat_friends([member, applicant, removed, guest], spectators="on")
    opened = [each.connect(member.code) for each in (applicant, removed, guest)]
    opened.append(stranger.connect(f"{member.code}/watch"))
    for socket in opened:
        assert NAMED in str(socket.until(lambda view: True))
    opened.append(stranger.open_socket("/ws/feed/?seat"))
    staying = member.connect()

    new_site.python(
        "Club.objects.create(pk=1, access='approved')\n"
        "for name in ('Applicant', 'Removed'):\n"
        "    User.objects.filter(username=name).update(standing=name.lower())"
    )
    assert [socket.close_code() for socket in opened] == [4403] * 5
    paths = [
        str(each.pattern).replace("<str:code>", member.code) for each in socket_routes(None, None)
    ]
    for visitor, path in product((applicant, removed, guest, stranger), paths):
        socket = visitor.open_socket(f"/{path}?lobby")
        assert (socket.close_code(), socket.views) == (4403, [])
    assert staying.ask("say", phrase="hello")["type"] == "done"


def test_every_open_route_exists():
    assert {name for name in get_resolver().reverse_dict if isinstance(name, str)} >= OPEN_ROUTES


def test_it_has_no_guests_and_no_open_sign_up(db, client):
    close_site("invited")
    form = {"username": "Ann", "password1": PASSWORD, "password2": PASSWORD}
    for path in ("/play/", "/learn/", "/tables/new/", "/accounts/signup/"):
        assert client.post(path, form).status_code == 403
    assert not User.objects.exists()
    assert client.get("/api/v1/rooms/").json()["error"]["code"] == "members_only"


def test_search_engines_are_asked_to_stay_away_only_from_a_closed_site(db, client):
    def asked():
        return client.get("/robots.txt").text, client.get("/").headers.get("X-Robots-Tag")

    assert asked() == ("User-agent: *\nDisallow:\n", None)
    close_site()
    assert asked() == ("User-agent: *\nDisallow: /\n", "noindex, nofollow")


def test_a_member_who_is_signed_out_is_led_back_to_the_link_that_they_opened(db, client):
    close_site()
    new_player("Ann", password=PASSWORD)
    sign_in = re.search(r'href="(/accounts/login/\?next=.*?)"', client.get("/titles/").text)[1]
    assert client.post(sign_in, {"login": "Ann", "password": PASSWORD}).url == "/titles/"


@pytest.mark.parametrize(("access", "status"), [("invited", 200), ("approved", 403)])
def test_the_invitation_admits_at_once_or_after_approval(db, client, access, status):
    close_site(access)
    link = f"/invite/{stored_club().invitation_key}/"
    form = {"username": "Ann", "password1": PASSWORD, "password2": PASSWORD, "note": "Bo's aunt"}
    client.post(link, form)
    assert client.get("/lobby/").status_code == status
    if access == "approved":
        ann = User.objects.get(note="Bo's aunt")
        assert (
            "Waiting for approval" in do(f"accounts/user/{ann.pk}/note").client.get("/admin/").text
        )
        do(f"accounts/user/{ann.pk}/admit", "secretary")
        assert client.get("/lobby/").status_code == 200
    do("replace-invitation", "secretary")
    assert Client().post(link, form | {"username": "Bo"}).status_code == 410


def test_closing_the_site_frees_a_guests_seat(sit, django_capture_on_commit_callbacks):
    table = sit(people=2)
    table.deal()
    with django_capture_on_commit_callbacks(execute=True):
        do(f"accounts/club/{stored_club().pk}/change", access="invited")
    assert not table.table.seats.exists()
