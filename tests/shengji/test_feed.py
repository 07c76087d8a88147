"""Open pages are told what has changed, and only then."""

import asyncio
import json

import pytest
from django.db import connection, connections
from django.test.utils import CaptureQueriesContext

from games.tables.store import notices
from games.tournaments.services import rulings
from shengji.feed import broadcaster
from shengji.feed.topics import topic_named
from tests.cast import new_player
from tests.games.live.in_process import InlineDatabase
from tests.games.tournaments.events import Event


class Page:
    def __init__(self, feed, names, user=None):
        self.heard = []
        feed.follow(self, [topic_named(each, user and user.pk) for each in names])

    async def deliver(self, text):
        self.heard.append(json.loads(text))


@pytest.fixture
def feed(db):
    feed = broadcaster.Broadcaster()
    feed.database = InlineDatabase()
    connections["default"].inc_thread_sharing()
    yield feed
    connections["default"].dec_thread_sharing()


def news(feed, page):
    page.heard.clear()
    asyncio.run(feed.send_news())
    return dict(page.heard)


def test_the_lobby_hears_who_is_where_and_no_name_of_those_who_wait_for_stakes(feed, sit_in_room):
    page, table = Page(feed, ["lobby"]), sit_in_room(ratings=(0, 0))
    first = news(feed, page)["lobby"]
    assert first["rooms"][str(table.room.pk)] == [[0, []], [2, []], ""]
    assert news(feed, page) == {}
    table.deal()
    playing, _waiting, _watch_url = news(feed, page)["lobby"]["rooms"][str(table.room.pk)]
    assert playing == [2, [each.username for each in table.users[::-1]]]
    notices.set_maintenance(True)
    assert news(feed, page)["lobby"]["doors"] != first["doors"]


def test_a_player_hears_of_their_own_seat_and_match_and_of_nobody_elses(feed, frozen_time):
    event = Event(frozen_time, "swiss")
    topics = ["seat", "reminders", f"tournament:{event.id}"]
    entrant, other = Page(feed, topics, event.pairs[0][0]), Page(feed, topics, new_player())
    news(feed, entrant)
    other.heard.clear()
    event.start()
    assert news(feed, entrant).keys() == {"seat", "reminders", "tournament"}
    assert dict(other.heard).keys() == {"tournament"}
    rulings.add_time(event.by, 5)
    assert "reminders" not in (heard := news(feed, entrant))
    assert "tournament" in heard


def test_a_look_takes_as_many_queries_for_many_pages_as_for_one(feed, sit_in_room):
    def queries(pages):
        for _ in range(pages):
            Page(feed, ["lobby", "seat", "reminders", "tournament:1"], new_player())
        with CaptureQueriesContext(connection) as made:
            asyncio.run(feed.send_news())
        return len(made)

    assert queries(1) == queries(20) > 0


@pytest.mark.parametrize("name", ["seat", "reminders", "tournament:", "tournament:x", "", "seat:1"])
def test_a_stranger_can_follow_nobodys_seat(name):
    assert topic_named(name, None) is None
