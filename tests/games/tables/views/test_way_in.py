"""The lobby's ladder, the titles, and what an invitation shows."""

import re
from datetime import timedelta

import pytest
from django.contrib.staticfiles import finders
from django.utils import timezone

from accounts.avatars import AVATARS
from accounts.models import Title
from common.links import qr_code_of
from games.rules.seats import SEATS
from games.tables.lobby.listings import PICTURES, listings_for
from games.tables.lobby.room_order import sections_for
from games.tables.models import Room
from games.tables.store.admission import Entrant
from tests.cast import new_player


def ladder_seen(client):
    ladder = client.get("/lobby/").context["ladder"]
    parts = ladder.practice, ladder.with_stakes, ladder.locked
    return [len(part) for part in parts], ladder.next_up and ladder.next_up.room.name_en


def test_a_guest_sees_what_is_open_first_and_one_room_to_sign_up_for(db, client):
    assert ladder_seen(client) == ([1, 1, 3], "Beginners")
    page = client.get("/lobby/").text.partition('class="ways"')[2]
    marks = ["Play now against bots", "Table code", ">Practice</h3>", "Beginners", "locked-"]
    assert sorted(marks, key=page.index) == marks


@pytest.mark.parametrize(
    ("coins", "rating", "seen"),
    [
        (100, 0, ([1, 2, 2], "Beginners")),
        (5000, 0, ([1, 3, 1], "Masters")),
        (3000, 400, ([1, 3, 1], "Champions")),
        (5000, 400, ([1, 3, 1], None)),
    ],
)
def test_the_next_room_to_earn_is_in_view_and_the_rest_are_folded(db, client, coins, rating, seen):
    client.force_login(new_player(coins=coins, rating=rating))
    assert ladder_seen(client) == seen


def test_a_room_that_a_player_has_outgrown_is_never_the_next(db, client):
    Room.objects.filter(name_en="Beginners").update(max_coins=10_000)
    client.force_login(new_player(coins=20_000, rating=399))
    assert ladder_seen(client) == ([1, 3, 1], "Champions")


def test_every_drawing_that_is_named_exists():
    names = [
        *(f"avatars/{name}" for name in (*AVATARS, *(f"bot-{seat}" for seat in SEATS))),
        *(f"rooms/{name}" for kind in PICTURES.values() for name in kind),
    ]
    assert [name for name in names if not finders.find(f"art/{name}.svg")] == []


def test_the_titles_page_lists_them_all_and_marks_ones_own(db, client):
    titles = list(Title.objects.all())
    client.force_login(new_player(rating=titles[2].from_rating - 1))
    page = client.get("/titles/").text
    assert re.findall('class="title">(.*?)<', page) == [each.name_en for each in titles]
    assert re.search(rf'is-mine">\s*<td>\s*<span class="title">{titles[1]}<', page)
    assert "need 1 more" in page


def test_an_invitation_has_a_preview_and_a_qr_code_of_its_link(sit, client):
    table = sit(people=1).table
    preview = dict(re.findall(r'"og:(\w+)".*? content="(.*?)"', client.get(f"/t/{table}/").text))
    assert preview["title"] == f"Come and play Shengji at table {table}"
    assert preview["description"].startswith("2 decks")
    assert finders.find(preview["image"].removeprefix("http://testserver/static/"))
    assert client.get(f"/t/{table}/qr.svg").content == qr_code_of(f"http://testserver/t/{table}/")
    assert client.get("/t/ZZZZZZ/qr.svg").status_code == 404


def test_a_game_against_bots_is_called_practice(db, client):
    assert "<title>Practice with bots" in client.post("/play/", follow=True).text


@pytest.mark.parametrize("change", [{"avatar": "../icon"}, {"bot_speed": 0}, {"hand_order": "x"}])
def test_a_setting_that_is_not_offered_is_refused_by_name(db, client, change):
    client.force_login(new_player())
    refused = client.post("/accounts/preferences/", change, content_type="application/json")
    assert (refused.status_code, next(iter(change)) in refused.text) == (400, True)


def test_a_wait_for_leaving_early_changes_no_rooms_place(db):
    who = Entrant(is_registered=True, coins=600, waits_until=timezone.now() + timedelta(minutes=5))
    ladder = sections_for(listings_for(who), who)
    assert (ladder.next_up.room.name_en, len(ladder.locked)) == ("Masters", 1)
