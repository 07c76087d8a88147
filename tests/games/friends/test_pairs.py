"""Two friends enter a room as partners."""

import pytest

from accounts.services.marks import store_marks
from games.tables import services
from games.tables.engine.commands import Leave, Start, Tick
from games.tables.engine.state import Stage
from games.tables.lobby.quick_match import regroup
from games.tables.models import Room
from games.tables.store import pulses
from games.tables.store.lookups import table_of
from tests.cast import leave_with, room_without_bots
from tests.games.friends.circle import Member, pair_in, two_friends
from tests.games.tables.sitting import PROCESS

HOME = "203.0.113.5"


@pytest.fixture
def room(db, frozen_time):
    return room_without_bots()


@pytest.fixture
def free_room(db, frozen_time):
    return Room.objects.create(name_zh="休闲", name_en="Casual", plan="rounds")


def sides(state):
    return {frozenset(state.people.get(seat) for seat in both) for both in ((0, 2), (1, 3))}


def ids(*pairs):
    return {frozenset(each.pk for each in both) for both in pairs}


def dealt(state):
    state = services.submit(state, None, Tick(state.seq))
    assert state.stage is Stage.ROUND
    return state


@pytest.mark.slow
@pytest.mark.parametrize("attempt", range(6))
def test_with_stakes_a_pair_from_one_address_meets_a_pair_and_never_strangers(room, attempt):
    early = Member()
    early.enter(room)
    first = pair_in(room, address=HOME)
    late = Member()
    late.enter(room)
    second = pair_in(room)
    assert set(early.state.everyone) == {early.pk, late.pk}
    assert sides(dealt(first[0].state)) == ids(first, second)


def test_a_stranger_cannot_sit_with_a_pair_by_the_tables_link(room):
    one, _other = pair_in(room)
    stranger = Member()
    stranger.client.post(table_of(one.pk).get_absolute_url(), {"seat": 1})
    stranger.client.post(f"/rooms/{room.pk}/move/")
    assert stranger.pk not in one.state.everyone


def test_with_nothing_at_stake_a_pair_meets_anyone(free_room):
    alone = Member(), Member()
    alone[0].enter(free_room)
    both = pair_in(free_room)
    alone[1].enter(free_room)
    assert sides(dealt(both[0].state)) == ids(both, alone)


@pytest.mark.slow
def test_a_pair_plays_bots_and_only_another_pair_takes_their_seats(db, frozen_time):
    room = Room.objects.create(name_zh="测", name_en="Bots", rated=True, stake=100, bots="novice")
    first = pair_in(room)
    frozen_time.shift(1)
    first[0].ask(Start())
    assert sides(dealt(first[0].state)) == {*ids(first), frozenset([None])}
    stranger = Member()
    stranger.enter(room)
    second = pair_in(room)
    assert set(first[0].state.joiners) == {each.pk for each in second}
    assert stranger.state.id != first[0].state.id
    second[0].enter(room, with_bots="")
    assert sides(second[1].state) == {*ids(second), frozenset([None])}


@pytest.mark.parametrize("who", [0, 1])
@pytest.mark.parametrize("how", ["page", "table"])
def test_when_either_withdraws_both_are_free(room, who, how):
    both = pair_in(room)
    if how == "page":
        both[who].pair(room, both[1 - who], "withdraw")
    else:
        both[who].ask(Leave())
    assert [table_of(each.pk) for each in both] == [None, None]


@pytest.mark.slow
@pytest.mark.parametrize("is_at_page", [True, False])
def test_two_pairs_that_are_left_waiting_apart_are_brought_together(room, frozen_time, is_at_page):
    first, second, third = (pair_in(room) for _ in range(3))
    second[0].ask(Leave())
    if is_at_page:
        third[0].client.post(f"/rooms/{room.pk}/move/")
    else:
        third[0].browse()
        for _ in range(2):
            frozen_time.shift(4)
            pulses.beat(PROCESS)
        regroup()
    assert sides(first[0].state) == ids(first, third)
    followed = third[1].client.get(f"/friends/rooms/{room.pk}/?unseated")
    assert followed.url == table_of(first[0].pk).get_absolute_url()


@pytest.mark.parametrize("why", ["withdrawn", "declined", "not now", "old", "unfriended"])
def test_an_offer_lapses(room, frozen_time, why):
    one, other = two_friends()
    one.pair(room, other)
    assert "as partners" in other.page("/friends/news/")
    {
        "withdrawn": lambda: one.pair(room, other, "withdraw"),
        "declined": lambda: other.pair(room, one, "withdraw"),
        "not now": lambda: other.post(f"/friends/news/{other.user.inbox.latest('pk').pk}/"),
        "old": lambda: frozen_time.shift(601),
        "unfriended": lambda: one.do("end", other),
    }[why]()
    assert "as partners" not in other.page("/friends/news/")
    assert "withdrawn, or has run out" in other.pair(room, one, "accept")


def test_both_must_qualify_and_the_friends_reason_is_not_given(room):
    one, other = two_friends()
    one.pair(room, other)
    leave_with(one.user, 10)
    assert other.pair(room, one, "accept") == f"{one.user} cannot enter this room at present."
    assert "4,000" in one.pair(room, other)
    assert one.pair(room, Member()) == "Only friends can enter as a pair."


def test_one_person_cannot_be_both_partners(room):
    one, other = two_friends()
    for each in (one, other):
        store_marks(each.pk, {"a digest": "browser"})
    assert "same browser" in one.pair(room, other)


@pytest.mark.slow
def test_a_block_keeps_players_and_pairs_apart_and_nobody_is_told(free_room, room):
    ann, bob = Member(), Member()
    ann.do("block", bob)
    assert ann.enter(free_room) != bob.enter(free_room)
    assert bob.company(free_room)["kept_apart"] == ""
    first, (one, other) = pair_in(room), two_friends()
    first[1].do("block", one)
    one.pair(room, other)
    other.pair(room, one, "accept")
    assert one.state.id != first[0].state.id
