"""Joining, leaving and the deal, raced across two processes."""

import time
from collections import Counter
from random import Random

import pytest

from accounts.models import Rating
from economy.ledger import wallet_of
from games.series.models import Escape, RoundPlayer
from games.tables import services
from games.tables.engine.commands import Close, Ready
from games.tables.engine.state import Stage
from games.tables.models import Table
from shengji.operations.audit import audit
from tests.games.tables.lobby import racer
from tests.games.tables.lobby.racer import post
from tests.games.tables.lobby.visiting import Caller
from tests.games.tables.sitting import RoomSitting
from tests.games.tournaments.events import short_hands
from tests.simulation.checks import check_seats

TRIES = 20


def about_to_deal(time_, kind):
    """Return a table whose deal is due, and two people who are only waiting at it."""
    table = RoomSitting(
        time_, ratings=(0,) if kind == "bots" else (0, 0), bots="novice" * (kind == "bots")
    )
    if kind == "bots":
        with short_hands():
            table.play_round()
    waiters = [Caller(), Caller()]
    for each in waiters:
        each.enter(table.room)
    if kind == "bots":
        table.ask(0, Ready())
    return table, waiters


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["bots", "people only"])
def test_nobody_is_seated_twice_frozen_wrongly_or_charged_for_waiting(
    committing_db, frozen_time, two_processes, kind
):
    random, outcomes = Random(1), Counter()
    for _ in range(TRIES):
        table, (leaver, wanderer) = about_to_deal(frozen_time, kind)
        play, newcomers = f"/rooms/{table.room.pk}/play/", [Caller(), Caller()]
        elsewhere = [
            post(wanderer, play, with_bots=""),
            post(wanderer, "/play/"),
            post(wanderer, "/rooms/stop-waiting/"),
        ]
        jobs = [
            ("leave", leaver.pk),
            ("sweep",),
            post(newcomers[1], f"/rooms/{table.room.pk}/move/"),
            random.choice(elsewhere),
            *(post(each, play) for each in (*newcomers, newcomers[0])),
            *[("deal", table.table.pk)] * 3,
        ]
        jobs = [
            (name, random.uniform(0, 0.04), *rest) for name, *rest in random.sample(jobs, len(jobs))
        ]
        halves = [two_processes.submit(racer.race, time.time(), jobs[n::2]) for n in range(2)]
        for each in halves:
            each.result()

        states = [services.load(each.pk) for each in Table.objects.filter(closed_at=None)]
        check_seats(states)
        dealt_in = {
            user_id: state
            for state in states
            if state.stage is Stage.ROUND
            for user_id in state.people.values()
        }
        live = RoundPlayer.objects.filter(round__status="live").values_list("user", flat=True)
        assert sorted(live) == sorted(dealt_in)
        for each in (leaver, wanderer, *newcomers):
            frozen = 5 * dealt_in[each.pk].terms.stake if each.pk in dealt_in else 0
            assert wallet_of(each.pk) == (5000 - frozen, frozen)
            assert not Rating.objects.filter(user=each.pk).exclude(points=0)
        assert (Escape.objects.count(), audit()) == (0, [])
        outcomes[leaver.pk in dealt_in] += 1
        for state in states:
            services.submit(state, None, Close())
    print(f"The deal came before the leaver in {outcomes[True]} of {TRIES} tries")
