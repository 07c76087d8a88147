"""Threads that meet on one table or one wallet. The books must be sound after each."""

import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.conf import settings
from django.db import connection

from accounts.services.users import create_guest
from common.db.snapshots import snapshot
from economy import ledger
from economy.services import grants
from games.rules.cards import parse_cards
from games.rules.moves import decide_shuffle
from games.rules.refusals import Refused
from games.series import services as series
from games.series.models import Escape, Round
from games.series.payoff import Payoff
from games.tables import services
from games.tables.engine.commands import Leave, Play, SetAuto
from games.tables.lobby.quick_match import quick_match
from games.tables.models import Room, Seat, Table
from shengji.celery_app import app
from shengji.operations.audit import audit
from tests.cast import new_player, room_without_bots
from tests.games.series.results import deal_for
from tests.games.tables.sitting import RoomSitting

TRIES = 6


@pytest.fixture
def sit_in_room(committing_db, frozen_time):
    yield partial(RoomSitting, frozen_time)
    assert audit() == []


def at_once(*jobs):
    """What each returns, or how it is refused."""
    start = threading.Barrier(len(jobs))

    def run(job):
        try:
            connection.ensure_connection()
            start.wait()
            return job()
        except (Refused, ledger.InsufficientCoins) as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as threads:
        return list(threads.map(run, jobs))


@pytest.mark.slow
def test_two_tables_freezing_one_wallet(sit_in_room):
    terms = Room.objects.first().terms
    deal = decide_shuffle(terms.decks, "2", None, "07" * 32)
    for _ in range(TRIES):
        shared, one, other = (new_player(coins=700).pk for _ in range(3))
        at_once(
            partial(
                series.begin_round, series.begin_series(terms), deal, [shared, one, None, None]
            ),
            partial(
                series.begin_round, series.begin_series(terms), deal, [other, shared, None, None]
            ),
        )
        assert ledger.wallet_of(shared) == (200, 500)
        assert {ledger.wallet_of(one), ledger.wallet_of(other)} == {(200, 500), (700, 0)}


@pytest.mark.slow
def test_an_escape_racing_the_last_card(sit_in_room):
    for _ in range(TRIES):
        table = sit_in_room(plan="rounds", rounds=1)
        *moves, last = deal_for(table, 40)
        for cards in moves:
            state = table.move(cards)
        at_once(
            partial(services.submit, state, table.users[0].pk, Play(state.turn, parse_cards(last))),
            partial(services.submit, state, table.users[1].pk, Leave(Payoff(8, 100))),
        )
        assert (table.ratings, table.wallets) in [
            ([2, -2, 2, -2], [(5100, 0), (4900, 0)] * 2),
            ([0, -8, 0, 0], [(5000, 0), (4900, 0), (5000, 0), (5000, 0)]),
        ]


@pytest.mark.slow
def test_two_leavers_at_once(sit_in_room):
    for _ in range(TRIES):
        table = sit_in_room()
        leave = partial(services.submit, table.deal(), command=Leave(Payoff(8, 100)))
        at_once(*(partial(leave, user.pk) for user in table.users[:2]))
        assert (sorted(table.ratings), list(table.state.people)) == ([-8, 0, 0, 0], [2, 3])
    assert Escape.objects.count() == TRIES


@pytest.mark.parametrize(
    ("claim", "coins"), [(grants.claim_daily, 500), (grants.claim_relief, 1000)]
)
def test_a_doubled_claim(sit_in_room, claim, coins):
    for _ in range(TRIES):
        user = new_player(coins=0)
        assert sorted(at_once(*[partial(claim, user.pk)] * 3)) == [0, 0, coins]
        assert ledger.wallet_of(user.pk) == (coins, 0)


@pytest.mark.slow
def test_every_task_run_twice(sit_in_room, caplog):
    table = sit_in_room(ratings=(0, 0))
    guest = create_guest()
    table.deal()
    table.disconnect(0, 1)
    for seat in (0, 1):
        table.ask(seat, SetAuto(on=True))
    table.wait(31 * 86400)
    app.loader.import_default_modules()
    for entry in settings.CELERY_BEAT_SCHEDULE.values():
        at_once(*[lambda entry=entry: app.tasks[entry["task"]].apply().get()] * 2)
    paid = table.state.sheet[0].worth.coins
    assert sorted(table.wallets) == [(5000 - paid, 0), (5000 + paid, 0)]
    assert (Round.objects.get().status, type(guest).objects.filter(pk=guest.pk).count()) == (
        "complete",
        0,
    )
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


@pytest.mark.slow
def test_a_crowd_is_matched_into_full_tables_and_a_double_click_takes_one_seat(sit_in_room):
    room, users = room_without_bots(), [new_player() for _ in range(8)]
    at_once(*(partial(quick_match, room.pk, user) for user in [*users, *users[:3]]))
    assert [table.seats.count() for table in Table.objects.all()] == [4, 4]


@pytest.mark.slow
def test_one_person_asking_for_two_rooms_gets_one_seat(sit_in_room):
    for _ in range(TRIES):
        user = new_player()
        at_once(*(partial(quick_match, room.pk, user) for room in Room.objects.filter(stake=0)[:2]))
        held = Seat.objects.get(user=user).table_id
        seating = [
            each.pk
            for each in Table.objects.all()
            if services.load(each.pk).seat_of(user.pk) is not None
        ]
        assert seating == [held]


def test_the_audits_snapshot_neither_sees_nor_holds_up_a_move(sit_in_room):
    user = new_player()
    with snapshot():
        before = ledger.wallet_of(user.pk)
        assert at_once(partial(grants.claim_daily, user.pk)) == [500]
        assert ledger.wallet_of(user.pk) == before
    assert ledger.wallet_of(user.pk).available == 5500
