"""With stakes, one person cannot arrange who sits where."""

import msgspec
import pytest
from django.test import Client

from accounts.models import Club, Mark
from accounts.services.marks import BROWSER_COOKIE, MARKS_OF_A_KIND, store_marks
from games.tables.clock import now_ms
from games.tables.engine.refusals import TableReason
from games.tables.models import Room
from games.tables.store import chat
from games.tables.store.roster import read_roster
from games.tables.wire.table_view import TableViews
from tests.cast import room_without_bots
from tests.games.rules.notation import refused
from tests.games.tables.lobby.visiting import Caller

HOME, ELSEWHERE = "203.0.113.5", "198.51.100.7"


@pytest.fixture
def room(db, frozen_time):
    return room_without_bots()


@pytest.mark.parametrize(
    ("first", "second", "do_meet"),
    [
        (HOME, HOME, False),
        (HOME, f"::ffff:{HOME}", False),
        ("2001:db8:1:2::a", "2001:db8:1:2:ffff::b", False),
        ("2001:db8:1:2::a", "2001:db8:1:3::a", True),
        (HOME, ELSEWHERE, True),
        ("127.0.0.1", "127.0.0.1", True),
        ("::1", "::1", True),
    ],
)
def test_one_address_is_kept_apart_and_told_so(room, first, second, do_meet):
    callers = Caller(address=first), Caller(address=second)
    assert (len({each.enter(room) for each in callers}) == 1) is do_meet
    for each in callers:
        assert ("same network" in each.company(room)["kept_apart"]) is not do_meet
        each.client.post(f"/rooms/{room.pk}/move/")
        assert len(each.state.everyone) == 1 + do_meet


def in_one_browser():
    first, second = Caller(), Caller()
    first.client.get("/lobby/")
    second.client.cookies[BROWSER_COOKIE] = first.client.cookies[BROWSER_COOKIE].value
    return first, second


@pytest.mark.parametrize("is_for_members", [False, True])
def test_staff_can_lift_the_address_rule_but_not_the_browsers(room, is_for_members):
    Room.objects.update(allows_shared_address=not is_for_members)
    Club.objects.create(pk=1, access="invited" if is_for_members else "anyone")
    first, second = in_one_browser()
    assert (
        len({each.enter(room) for each in (first, Caller(address=HOME), Caller(address=HOME))}) == 1
    )
    second.enter(room)
    assert second.state.everyone == [second.pk]
    assert "same browser" in second.company(room)["kept_apart"]


def test_accounts_that_are_linked_while_they_wait_are_not_dealt_in_together(sit_in_room):
    table = sit_in_room()
    for user in table.users[:2]:
        store_marks(user.pk, {"a digest": "browser"})
    table.tick()
    assert (len(table.state.people), table.state.round, set(table.wallets)) == (
        3,
        None,
        {(5000, 0)},
    )


@pytest.mark.slow
def test_a_flood_of_cookies_erases_no_link(room):
    first, second = in_one_browser()
    for number in range(MARKS_OF_A_KIND + 5):
        second.client.get("/tables/mine/")
        second.client.cookies[BROWSER_COOKIE] = str(number)
    assert second.user.marks.count() == MARKS_OF_A_KIND
    assert first.enter(room) != second.enter(room)


def test_without_stakes_a_family_plays_together(room):
    practice = Room.objects.get(name_en="Practice")
    family = [*in_one_browser(), Caller(address=HOME), Caller(address=HOME)]
    assert len({each.enter(practice) for each in family}) == 1


def test_nobody_joins_a_series_of_their_other_account(sit_in_room):
    table = sit_in_room(ratings=(0,))
    Caller(table.users[0], HOME).client.get("/lobby/")
    table.deal()
    assert Caller(address=HOME).enter(table.room) != table.table.get_absolute_url()


def test_an_address_stands_for_a_person_for_a_day(room, frozen_time):
    visitor = Caller(address=HOME)
    visitor.client.get("/lobby/")
    frozen_time.shift(86_401)
    assert Caller(visitor.user, ELSEWHERE).enter(room) == Caller(address=HOME).enter(room)


def test_only_keyed_hashes_are_stored(room, settings):
    caller = Caller(address=HOME)
    caller.enter(room)
    stored = str(list(Mark.objects.values())) + str(dict(caller.client.session))
    assert HOME not in stored
    assert caller.client.cookies[BROWSER_COOKIE].value not in stored
    assert Mark.digest_of("address", f"{HOME}/32") in stored
    settings.SECRET_KEY = "another key"
    assert Mark.digest_of("address", f"{HOME}/32") not in stored


def test_until_the_first_deal_only_the_number_waiting_shows(sit_in_room):
    table = sit_in_room(ratings=(0, 77, 0), bots="")
    me, *others = table.users
    views = TableViews(table.state, read_roster(table.table.pk), [], now_ms())
    mine = views.of(0)
    assert (mine.seat, mine.seats_drawn, [bool(each) for each in mine.seats]) == (
        0,
        True,
        [True, True, True, False],
    )
    assert [each.player for each in mine.seats[:3]] == [me.pk, None, None]
    assert views.of(2).seat == 0
    shown = [msgspec.json.encode([mine, views.public]).decode(), Client().get("/lobby/").text]
    shown += [
        Caller(me).client.get(path).text
        for path in (table.table.get_absolute_url(), "/api/v1/rooms/")
    ]
    assert not any(other.username in each for other in others for each in shown)
    assert '"rating":77' not in shown[0]
    with refused(TableReason.NOT_NOW):
        chat.say(table.state, me.pk, "hello", "")


def test_the_deal_draws_every_seat_with_stakes_and_none_without(sit_in_room):
    for room, is_drawn in ({}, True), ({"rated": False, "stake": 0}, False):
        table = sit_in_room(ratings=(0, 0), **room)
        table.draw = lambda seats: seats[::-1]
        assert list(table.deal().people) == ([2, 3] if is_drawn else [0, 1])
