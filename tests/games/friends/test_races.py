"""Two processes of the site at one moment. Each race ends in one sound state."""

import time
from random import Random

import pytest

from accounts.models import Friendship
from economy.ledger import wallet_of
from games.series.models import Escape
from games.tables import services
from games.tables.engine.commands import Close
from games.tables.engine.state import Stage
from games.tables.models import PairOffer, Table
from games.tables.store.lookups import table_of
from games.tournaments.models import Tournament
from games.tournaments.services.repeating import weekly_from
from shengji.operations.audit import audit
from tests.cast import room_without_bots
from tests.games.friends.circle import Member, pair_in, two_friends
from tests.games.tables.lobby import racer
from tests.games.tables.lobby.racer import post
from tests.games.tournaments.events import Event
from tests.simulation.checks import check_seats

pytestmark = pytest.mark.slow
TRIES = 10


@pytest.fixture
def race(committing_db, frozen_time, two_processes):
    random = Random(1)

    def run(*jobs):
        jobs = [(name, random.uniform(0, 0.02), *rest) for name, *rest in jobs]
        for half in [two_processes.submit(racer.race, time.time(), jobs[n::2]) for n in range(2)]:
            half.result()

    return run


def close_sound_tables():
    states = [services.load(each.pk) for each in Table.objects.filter(closed_at=None)]
    check_seats(states)
    assert all(state.partner_of(each) for state in states for each in state.everyone)
    assert (Escape.objects.count(), audit()) == (0, [])
    for state in states:
        services.submit(state, None, Close())


def test_both_partners_queue_at_once(race):
    path = f"/friends/rooms/{room_without_bots().pk}/"
    for _ in range(TRIES):
        one, other = two_friends()
        race(*[post(one, path, friend=other.pk), post(other, path, friend=one.pk)] * 2)
        assert one.state.partner_of(one.pk) == other.pk
        assert (Table.objects.filter(closed_at=None).count(), PairOffer.objects.count()) == (1, 0)
        close_sound_tables()


@pytest.mark.parametrize("moment", ["acceptance", "deal"])
def test_one_withdraws_as_the_match_forms(race, moment):
    room = room_without_bots()
    path = f"/friends/rooms/{room.pk}/"
    for _ in range(TRIES):
        waiting, (one, other) = pair_in(room), two_friends()
        one.pair(room, other)
        if moment == "deal":
            other.pair(room, one, "accept")
        race(
            post(one, path, friend=other.pk, withdraw=""),
            post(other, path, friend=one.pk, accept=""),
            *[("deal", waiting[0].state.id)] * 2,
        )
        is_dealt = waiting[0].state.stage is Stage.ROUND
        assert [bool(table_of(each.pk)) for each in (one, other)] == [is_dealt] * 2
        for each in (*waiting, one, other):
            assert wallet_of(each.pk).frozen == room.freeze * is_dealt
        close_sound_tables()


def test_two_requests_cross(race):
    for _ in range(TRIES):
        one, other = Member(), Member()
        race(
            *(
                post(a, f"/friends/tie/{b.pk}/", do="ask")
                for a, b in [(one, other), (other, one)] * 2
            )
        )
        assert (one.tie(other), other.tie(one)) == ("friend", "friend")
        assert Friendship.objects.filter(user__in=[one.pk, other.pk]).count() == 2
        assert one.user.inbox.count() + other.user.inbox.count() == 2


def test_a_weekly_event_is_drawn_and_repeated_once(race, frozen_time):
    for _ in range(3):
        event = Event(frozen_time, "rotation", pairs=9)
        weekly = weekly_from(event.tournament.starts_at, "Asia/Shanghai")
        Tournament.objects.filter(pk=event.id).update(**weekly)
        event.pass_time(601)
        race(*[("advance",)] * 4)
        assert Tournament.objects.filter(first_of_its_weeks=event.id).count() == 1
        assert sorted(each.is_bye for each in event.tournament.matches.all()) == [
            False,
            False,
            True,
        ]
        assert [len(event.state(match).people) for match in event.live] == [4, 4]
