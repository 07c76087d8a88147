"""Four ways for one person to rig a room, among 200 honest players. Each is refused or listed."""

from itertools import count
from random import Random
from unittest.mock import patch

import pytest
from django.core.cache import cache
from django.test import Client

from accounts.models import User
from benchmarks.harness.honest_club import HonestClub
from economy.ledger import wallet_of
from games.rules.state import Phase
from games.series.escape_waits import waits_until
from games.tables import services
from games.tables.engine.commands import Close, Leave, Start, Tick
from games.tables.engine.decisions.leaving import leaving_cost
from games.tables.models import Room
from games.tables.store.lookups import table_of
from tests.accounts.test_deleting_and_returning import delete, escape_twice, sign_up
from tests.cast import room_without_bots
from tests.games.tables.lobby.visiting import Caller
from tests.games.tables.sitting import RoomSitting
from tests.shengji.console.screening.rigging import screen_all, thrown_series
from tests.shengji.console.staff import client_of, new_staff
from tests.simulation.world import chance

HOME = "203.0.113.5"


def sitting_of(time, room, callers):
    """The table at which these people wait, to be driven on."""
    table = RoomSitting.__new__(RoomSitting)
    table.time, table.seeds, table.room = time, count(1), room
    table.table = table_of(callers[0].pk)
    table.users = {seat: User.objects.get(pk=pk) for seat, pk in table.state.people.items()}
    return table


def four_sign_ups(time):
    """Return the winners, once four from one address have tried to get a table."""
    room = room_without_bots()
    accounts = [Caller(address=HOME) for _ in range(4)]
    assert len({each.enter(room) for each in accounts}) == 4
    for each in accounts:
        each.ask(Leave())

    table = RoomSitting(time, plan="rounds", stake=500, bots="", allows_shared_address=True)
    for user in table.users:
        Caller(user, HOME).client.get("/lobby/")
    return thrown_series(table).users[::2]


def spare_that_escapes(time, random):
    """Return the main account, whose spare at another address left 7 of their 15 rounds."""
    room, main, spare = Room.objects.get(name_en="Beginners"), Caller(), Caller(coins=50_000)
    for escapes in random.sample([True] * 7 + [False] * 8, 15):
        for each in (main, spare):
            each.enter(room)
        table = sitting_of(time, room, [main, spare])
        with patch.object(table, "ask", lambda _seat, command: main.ask(command)):
            state = table.deal()
        if escapes:
            spare.ask(Leave(leaving_cost(state, state.seat_of(spare.pk))))
        else:
            table.play_until(Phase.FINISHED)
            spare.ask(Leave())
        main.ask(Leave())
        time.shift(4 * 3600 + 1)
    return [main.user]


def returning_while_suspended(time):
    """Return the account that a suspended player opens without deleting the first."""
    client = Client(REMOTE_ADDR="203.0.113.6")
    first = sign_up(client, "Runner")
    escape_twice(time, first)
    delete(client, first)
    second = sign_up(client, "Walker")
    assert (sign_up(Client(), "Runner"), wallet_of(second.pk)) == (None, (0, 0))
    assert waits_until(second.pk) == waits_until(first.pk) is not None

    second.sanctions.create(kind="suspend", reason="x")
    client.post("/accounts/logout/")
    return [sign_up(client, "Sprinter")]


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(1, marks=pytest.mark.slow),
        *(pytest.param(seed, marks=pytest.mark.full) for seed in range(2, 9)),
    ],
)
def test_what_is_not_refused_leads_the_list(db, frozen_time, seed):
    club, random = HonestClub(200, seed), Random(seed)
    club.play(1000)
    with chance(random):
        tricks = [
            four_sign_ups(frozen_time),
            spare_that_escapes(frozen_time, random),
            returning_while_suspended(frozen_time),
        ]
    screen_all()
    listed = list(
        client_of(new_staff("moderator")).get("/admin/console/case/").context["cl"].result_list
    )
    print([(each.player.username, each.weight) for each in listed])
    assert all(set(gainers) & {each.player for each in listed[:5]} for gainers in tricks)
    assert set(club.family[1:]) <= {each.player for each in listed}


@pytest.mark.slow
def test_leaving_and_coming_back_cannot_choose_a_partner(db, frozen_time):
    room, main, second = Room.objects.get(name_en="Beginners"), Caller(), Caller()
    as_partners = 0
    with chance(Random(1)):
        for _ in range(30):
            for each in (main, second):
                each.enter(room)
            # As if the cheat could read the table's log, which no page or socket shows.
            while (main.state.seat_of(main.pk) - main.state.seat_of(second.pk)) % 2:
                second.ask(Leave())
                second.enter(room)
            state = main.ask(Start())
            state = services.submit(state, None, Tick(state.seq))
            as_partners += (state.seat_of(main.pk) - state.seat_of(second.pk)) % 2 == 0
            services.submit(state, None, Close())
            cache.clear()
    assert 5 <= as_partners <= 15
