"""Asking, accepting and blocking, their limits, and the list."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Block, Friendship, InboxMessage, LastSeen, User
from accounts.services import friends, invitations
from games.friends.listing import Presence, friends_of
from games.tables import seating
from shengji import personal_data
from tests.cast import export_of, new_player
from tests.games.friends.circle import Member, befriend, two_friends
from tests.games.tables.lobby.visiting import Caller

pytestmark = pytest.mark.usefixtures("db", "frozen_time")
DAY = 86_401


def test_a_player_is_found_asked_once_and_accepts():
    ann, bob = Member(), Member(name="Bob 王")
    assert f"/friends/tie/{bob.pk}/" in ann.page("/friends/?name=ｏｂ")
    assert f"/friends/tie/{bob.pk}/" not in ann.page("/friends/?name=%25")
    assert ann.do("ask", bob) == ann.do("ask", bob) == ""
    assert (ann.tie(bob), bob.tie(ann), bob.user.inbox.count()) == ("asked", "asking", 1)
    assert "withdrawn" in ann.do("accept", bob)
    assert bob.do("accept", ann) == bob.do("accept", ann) == ""
    assert (ann.tie(bob), bob.tie(ann), ann.user.inbox.count()) == ("friend", "friend", 1)
    bob.do("end", ann)
    assert (ann.tie(bob), bob.tie(ann)) == (None, None)


def test_recent_tablemates_are_suggested(sit_in_room):
    table = sit_in_room(ratings=(0, 0))
    table.deal()
    ann = Member(table.users[0])
    assert f"/friends/tie/{table.users[1].pk}/" in ann.page().split("Recent tablemates")[1]


@pytest.mark.parametrize("answer", ["end", "block"])
def test_whoever_is_declined_or_blocked_is_not_told_and_cannot_pester(answer, frozen_time):
    ann, bob = Member(), Member()
    ann.do("ask", bob)
    bob.do(answer, ann)
    frozen_time.shift(DAY)
    assert ann.do("ask", bob) == ""
    assert (ann.tie(bob), bob.user.inbox.count()) == ("asked", 0)
    ann.do("end", bob)
    ann.do("ask", bob)
    assert bob.user.inbox.count() == (answer == "end")
    ann.do("end", bob)
    assert (ann.do("ask", bob), bob.user.inbox.count()) == ("", 0)


def test_a_guest_cannot_be_asked_and_once_met_can_be_blocked_even_after_signing_in(sit):
    (ann, bob), table = two_friends(), sit(people=1)
    guest = table.users[0]
    assert ann.client.post(f"/friends/tie/{guest.pk}/", {"do": "block"}).status_code == 404
    seating.take_seat(table.table.pk, ann.pk, 1)
    table.deal()
    assert all("Only another registered" in ann.do("ask", each) for each in (ann, guest))
    ann.do("block", guest)
    assert ann.tie(guest) == "blocked"
    friends.move_blocks(guest.pk, bob.pk)
    assert (ann.tie(bob), bob.tie(ann)) == ("blocked", None)


@pytest.mark.slow
def test_the_requests_of_a_day_are_limited_and_withdrawing_gives_none_back(frozen_time):
    ann = Member()
    for other in [new_player(coins=0) for _ in range(friends.REQUESTS_A_DAY)]:
        friends.ask(ann.user, other)
        friends.end(ann.user, other)
    assert ann.do("ask", last := Member()) == "You can send 30 requests a day."
    frozen_time.shift(DAY)
    assert ann.do("ask", last) == ""


def give_friends(user, count):
    start = User.objects.count()
    others = User.objects.bulk_create(
        User(username=f"f{n}", name_key=f"f{n}") for n in range(start, start + count)
    )
    Friendship.objects.bulk_create(
        Friendship(user=one, other=other, state="friends")
        for each in others
        for one, other in ((user, each), (each, user))
    )
    friends.note_online([each.pk for each in others[::2]])


@pytest.mark.slow
def test_the_page_takes_as_many_queries_with_500_friends_as_with_10_and_that_is_the_limit():
    ann, bob = Member(), Member()
    ann.open_table()
    ann.page()
    counts = []
    for more, rows in ((10, 10), (490, 500)):
        give_friends(ann.user, more)
        with CaptureQueriesContext(connection) as queries:
            assert ann.page().count("Remove from friends") == rows
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert "You can have 500 friends" in ann.do("ask", bob)
    bob.do("ask", ann)
    assert "You can have 500 friends" in ann.do("accept", bob)


def test_friends_see_who_is_online_or_playing_unless_they_hide(sit_in_room, frozen_time):
    table, (ann, bob) = sit_in_room(), two_friends()
    befriend(ann, playing := Caller(table.users[0]))

    def seen():
        return {each.user.pk: each.presence for each in friends_of(ann.user)}

    table.deal()
    friends.note_online([bob.pk])
    assert seen() == {bob.pk: Presence.ONLINE, playing.pk: Presence.PLAYING}
    for each in (bob, playing):
        each.client.post("/friends/hide/", {"on": 1})
    assert set(seen().values()) == {Presence.OFFLINE}
    bob.client.post("/friends/hide/", {"on": 0})
    assert seen()[bob.pk] is Presence.ONLINE
    frozen_time.shift(71)
    assert seen()[bob.pk] is Presence.OFFLINE


def test_an_invitation_is_sent_once_shows_for_a_while_and_leads_to_the_table(frozen_time):
    ann, bob = two_friends()
    table = ann.open_table()
    assert ann.invite(bob, table) == ann.invite(bob, table) == ""
    assert bob.page("/friends/news/").count("invites you to a table") == 1
    frozen_time.shift(601)
    assert "invites you" not in bob.page("/friends/news/")
    followed = bob.client.post(f"/friends/news/{bob.user.inbox.latest('pk').pk}/", {"go": ""})
    assert followed.url == table.get_absolute_url()
    assert "no longer at that table" in bob.invite(ann, table)


def test_invitations_are_limited_and_the_muted_send_none(monkeypatch):
    monkeypatch.setattr(invitations, "INVITATIONS_A_DAY", 1)
    (ann, bob), cat = two_friends(), Member()
    befriend(ann, cat)
    assert ann.invite(cat, table := ann.open_table()) == ""
    assert "invitations a day" in ann.invite(bob, table)
    ann.user.sanctions.create(kind="mute", reason="Rude")
    assert all("muted" in each for each in (ann.invite(bob, table), ann.do("ask", Member())))


def test_export_and_deletion_cover_every_tie():
    (ann, bob), asked, asking, blocked = two_friends(), Member(), Member(), Member()
    ann.do("ask", asked)
    asking.do("ask", ann)
    ann.do("block", blocked)
    Member().do("block", ann)
    LastSeen.objects.create(user=ann.user, at=timezone.now())
    data = export_of(ann.user)
    lists = ("friends", "friend_requests_sent", "blocked")
    assert [[row["other"] for row in data[each]] for each in lists] == [
        [each.pk] for each in (bob, asked, blocked)
    ]
    assert [row["user"] for row in data["friend_requests_received"]] == [asking.pk]
    assert len(data["last_seen"]) == 1
    assert personal_data.delete(ann.user)
    assert [each.objects.count() for each in (Friendship, Block, LastSeen, InboxMessage)] == [0] * 4
