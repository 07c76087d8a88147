import re

import pytest
from django.core.exceptions import ValidationError
from django.test import Client

from accounts.models import User
from accounts.services.users import create_guest
from games.tables import services
from games.tables.clock import now_ms
from games.tables.engine.commands import Leave, Ready, Sit, Start, Tick
from games.tables.engine.refusals import TableReason
from games.tables.engine.schedule import TimedAction, next_due
from games.tables.lobby.quick_match import quick_match
from games.tables.models import Pulse, Room
from games.tables.store.admission import EntryRefusal
from games.tables.store.lookups import table_of
from games.tables.tasks import sweep_tables
from tests.cast import new_player
from tests.games.rules.notation import refused
from tests.games.series.results import play_to
from tests.games.tables.lobby.visiting import Caller


def test_a_new_site_has_few_rooms(db):
    rooms = list(Room.objects.all())
    for room in rooms:
        room.full_clean()
    assert [(room.rated, room.stake, room.plan, room.bots) for room in rooms] == [
        (True, 100, "open", "novice"),
        (True, 0, "rounds", "club"),
        (True, 300, "open", "master"),
        (True, 500, "open", "master"),
        (False, 0, "target", "master"),
    ]


@pytest.mark.parametrize("name", ["Beginners", "Rated series"])
def test_a_person_alone_is_dealt_a_coin_round_or_a_planned_series_in_15_seconds(
    db, frozen_time, name
):
    caller, began_ms = Caller(), now_ms()
    caller.enter(Room.objects.get(name_en=name))
    while (state := caller.state).round is None:
        frozen_time.shift(max(0, next_due(state).at_ms - now_ms() + 1) / 1000)
        Pulse.objects.update(beat_at_ms=now_ms())
        services.submit(state, None, Tick(state.seq))
    assert state.deal_from_ms - began_ms < 15_000


@pytest.mark.parametrize(
    "terms",
    [
        {"stake": 100, "max_coins": 499},
        {"min_rating": 5, "max_rating": 4},
        {"rounds": 0},
        {"decks": 5},
    ],
)
def test_a_room_that_nobody_could_play_in_is_refused(db, terms):
    with pytest.raises(ValidationError):
        Room(name_zh="房", name_en="Room", **terms).full_clean()


@pytest.mark.parametrize(
    ("limits", "bar"),
    [
        ({"is_open": False}, EntryRefusal.CLOSED),
        ({"stake": 1001}, EntryRefusal.FEW_COINS),
        ({"min_coins": 5001}, EntryRefusal.FEW_COINS),
        ({"max_coins": 4999}, EntryRefusal.MANY_COINS),
        ({"min_rating": 51}, EntryRefusal.LOW_RATING),
        ({"max_rating": 49}, EntryRefusal.HIGH_RATING),
    ],
)
def test_entry_limits(db, client, limits, bar):
    user, room = new_player(rating=50), Room.objects.create(**limits)
    with refused(bar):
        quick_match(room.pk, user)
    client.force_login(user)
    assert "message-error" in client.post(f"/rooms/{room.pk}/play/", follow=True).text
    exact = Room.objects.create(
        stake=1000, min_coins=5000, max_coins=5000, min_rating=50, max_rating=50
    )
    assert quick_match(exact.pk, user).room == exact


def test_guests_play_only_unrated_tables_without_stakes(db, client):
    for room in Room.objects.all():
        url = Client().post(f"/rooms/{room.pk}/play/").url
        assert url.startswith("/t/") is not room.terms.has_stakes
    assert User.objects.count() == 1
    with refused(EntryRefusal.GUEST):
        quick_match(Room.objects.first().pk, create_guest())


@pytest.mark.slow
def test_seats_are_random_and_cannot_be_chosen(db):
    room, user, seats = Room.objects.first(), new_player(), set()
    for _ in range(60):
        state = services.load(quick_match(room.pk, user).pk)
        seats.add(seat := state.seat_of(user.pk))
        with refused(TableReason.NOT_NOW):
            services.submit(state, user.pk, Sit((seat + 1) % 4))
        services.submit(state, user.pk, Leave())
    assert seats == {0, 1, 2, 3}


def test_a_rooms_table_cannot_be_joined_by_its_link(sit_in_room, client):
    table = sit_in_room(ratings=(0,))
    client.force_login(new_player())
    assert client.post(table.table.get_absolute_url(), {"seat": 2}).url == "/lobby/"
    assert list(table.state.people) == [0]


def test_bots_fill_the_seats_after_a_wait_only_where_the_room_allows(sit_in_room):
    table = sit_in_room(ratings=(0, 0))
    assert table.due == (TimedAction.FILL_SEATS, table.state.since_ms + 12_000)
    table.tick()
    assert (table.tick().stage, table.wallets) == ("round", [(4500, 500)] * 2)
    with refused(TableReason.NOT_NOW):
        sit_in_room(ratings=(0, 0), bots="").ask(0, Start())


def test_nobody_is_dealt_in_who_has_closed_the_tab_while_waiting(sit_in_room):
    table = sit_in_room(bots="")
    table.disconnect(3)
    with refused(TableReason.NOT_NOW):
        table.tick()
    table.wait(30)
    assert list(table.tick().people) == [0, 1, 2]
    table.disconnect(2)
    table.wait(90)
    sweep_tables.apply().get()
    assert (list(table.state.people), table.wallets) == ([0, 1], [(5000, 0)] * 4)


def test_a_rematch_needs_the_same_room_and_without_bots_all_four(sit_in_room):
    table = sit_in_room(plan="rounds", rounds=1, bots="")
    play_to(table, 40)
    table.ask(0, Leave())
    with refused(TableReason.NOT_NOW):
        table.ask(1, Ready())
    assert quick_match(table.room.pk, table.users[1]) != table.table

    table = sit_in_room(plan="rounds", rounds=1)
    play_to(table, 40)
    Room.objects.filter(pk=table.room.pk).update(stake=200)
    assert table.deal().is_closed


def test_a_waiting_table_keeps_the_terms_that_its_people_saw(sit_in_room):
    table = sit_in_room(ratings=(0,))
    Room.objects.filter(pk=table.room.pk).update(stake=200)
    assert quick_match(table.room.pk, new_player()) != table.table


@pytest.mark.slow
def test_the_lobby_shows_stakes_who_is_there_and_the_way_back(
    sit_in_room, client, django_assert_max_num_queries
):
    playing, waiting = sit_in_room(), sit_in_room(ratings=(0, 0), stake=300)
    playing.deal()
    client.force_login(user := waiting.users[0])
    client.get("/lobby/")
    with django_assert_max_num_queries(30) as queries:
        page = client.get("/lobby/").text
    assert '1</span> waiting</strong> <span class="names"></span>' in page
    assert f"<bdi>{playing.users[0].username}<" in page
    first = page[page.index("Where people are") : page.index("Practice with bots")]
    assert re.findall(r'/rooms/(\d+)/play/" >', first) == [
        str(waiting.room.pk),
        str(playing.room.pk),
    ]
    assert all(
        words in page
        for words in (
            "4</span> playing",
            "<dd>1,500</dd>",
            "never costs more than 5 stakes",
        )
    )
    assert table_of(user.pk).get_absolute_url() in page
    with_two_tables = len(queries)
    sit_in_room(stake=200).deal()
    with django_assert_max_num_queries(with_two_tables):
        assert client.get("/lobby/").text.count("4</span> playing") == 4
