"""A club that arrives all at once from one address, and buttons that are pressed twice."""

import copy
import os
import re
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError

import pytest

from benchmarks.harness.servers import free_port, redis_server
from tests.cast import PASSWORD
from tests.clients import Visitor, seat_friends
from tests.servers import Site, need

pytestmark = pytest.mark.database

CLUB = 60
NEW_TABLE = {"decks": 2, "plan": "open", "clock": "off"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    need("redis-server")
    directory = tmp_path_factory.mktemp("site")
    url = os.environ.get("TEST_DATABASE_URL")
    with redis_server(directory) as redis, Site(directory, pace=1, postgresql_url=url) as site:
        site.env["REDIS_URL"] = redis.url
        ports = site.port, free_port()
        for port in ports:
            site.serve(port=port)
        site.urls = [f"http://127.0.0.1:{port}" for port in ports]
        yield site


def at_once(visitors, path, forms):
    """The page that each gets, or the status with which they are refused."""

    def send(visitor, form):
        try:
            return visitor.submit(path, **form)
        except HTTPError as error:
            return error.code

    with ThreadPoolExecutor(len(visitors)) as pool:
        return list(pool.map(send, visitors, forms))


def arrivals(url, count):
    visitors = [Visitor(url) for _ in range(count)]
    for visitor in visitors:
        visitor.get("/accounts/login/")
    return visitors


def test_sixty_guests_all_get_a_table(site):
    pages = at_once(arrivals(site.url, CLUB), "/play/", [{}] * CLUB)
    assert len({re.search(r'data-code="(\w+)"', str(page))[1] for page in pages}) == CLUB


def test_sixty_members_all_sign_up_and_sign_in_and_real_excess_is_refused(site):
    names = [f"Member {number}" for number in range(10, 10 + CLUB)]
    forms = [{"username": name, "password1": PASSWORD, "password2": PASSWORD} for name in names]
    pages = at_once(arrivals(site.url, CLUB), "/accounts/signup/", forms)
    forms = [{"login": name, "password": PASSWORD} for name in names]
    pages += at_once(arrivals(site.url, CLUB), "/accounts/login/", forms)
    assert [f"<bdi>{name}<" in str(page) for name, page in zip(names * 2, pages, strict=True)] == [
        True
    ] * 120

    guessers = [*arrivals(site.urls[0], 6), *arrivals(site.urls[1], 6)]
    pages = at_once(guessers, "/accounts/login/", [{"login": names[0], "password": "guess"}] * 12)
    assert sum("do not match" in page for page in pages) == 5
    assert "Too many wrong" in guessers[0].submit("/accounts/login/", **forms[0])


def twice(site, visitor, path, **form):
    """One form from one browser, to both processes at once. Gives each request's own visitor."""
    visitor.get("/")
    both = [Visitor(url) for url in site.urls]
    for each in both:
        for cookie in visitor.jar:
            each.jar.set_cookie(copy.copy(cookie))
    pages = at_once(both, path, [form] * 2)
    assert [page for page in pages if isinstance(page, int) or "errorlist" in page] == []
    return both


def count(site, rows):
    return int(site.python(f"print({rows}.count())"))


@pytest.mark.parametrize("is_known", [False, True], ids=["a newcomer", "a guest"])
def test_each_way_to_a_table_gives_one_guest_one_seat(site, is_known):
    room = site.python("print(Room.objects.filter(rated=False, stake=0)[0].pk)")
    seat_friends([host := Visitor(site.url)])
    ways = {
        "/play/": {},
        "/learn/": {},
        "/tables/new/": NEW_TABLE,
        f"/rooms/{room}/play/": {},
        f"/t/{host.code}/": {"seat": 1},
    }
    for path, form in ways.items():
        visitor = Visitor(site.url)
        if is_known:
            visitor.post("/tables/new/", **NEW_TABLE | {"decks": 3})
        one, other = twice(site, visitor, path, **form)
        assert one.code == other.code
        seats = [each.connect().until(lambda _view: True)["seat"] for each in (one, other)]
        assert seats[0] == seats[1], path
        one.close()
        other.close()


@pytest.mark.parametrize("is_guest", [False, True])
def test_signing_up_twice_makes_one_account_and_signs_in(site, is_guest):
    visitor, name = Visitor(site.url), f"Eager {is_guest}"
    if is_guest:
        visitor.post("/learn/")
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    both = twice(site, visitor, "/accounts/signup/", **form)
    assert all(name in each.get("/accounts/export/") for each in both)

    twice(site, both[0], "/accounts/tokens/", label="Mine")
    twice(site, both[0], "/wallet/claim/", grant="daily")
    assert count(site, f"ApiToken.objects.filter(user__username={name!r})") == 1
    assert '"available": 5500' in both[0].get("/accounts/export/")


def test_a_report_that_is_sent_twice_is_filed_once(site):
    seat_friends(friends := [Visitor(site.url), Visitor(site.url)])
    with friends[0]:
        player = friends[0].connect().until(lambda _view: True)["seats"][1]["player"]
    twice(site, friends[0], f"/t/{friends[0].code}/report/", player=player, reason="abuse")
    assert count(site, "Report.objects") == 1
