"""Demo players, for whom bots play real rounds through the services."""

import secrets
import time
from collections.abc import Iterator
from itertools import count, islice
from typing import Final

from django.db import transaction

from accounts.models import User
from accounts.names.spelling import name_key
from economy.services import grants
from games.bots import club
from games.tables import seating, services
from games.tables.clock import now_ms
from games.tables.engine.commands import Leave, Ready, SetAuto, Tick
from games.tables.engine.decisions.leaving import leaving_cost
from games.tables.engine.schedule import TimedAction, next_due, views_for_bots
from games.tables.engine.state import Stage, TableState
from games.tables.models import Room
from games.tables.store import presence, pulses
from games.tables.store.admission import entrant, entry_refusal

PLAYERS: Final = 12
ROUNDS_A_SITTING: Final = 6
PROCESS: Final = "demo"


class NoRoom(Exception):
    """No open room admits four of the demo players."""


def play_demo(rounds: int) -> Iterator[None]:
    """Play the rounds, and yield after each.

    Set a fast pace first, since it waits out each deal.
    """
    users: list[User] = []
    sittings = count()
    while rounds:
        # No other process sees a table that runs at this pace, and Ctrl-C leaves none behind.
        with transaction.atomic():
            users = users or _create_players()
            state = _seat(users, rounds, next(sittings))
            for _ in range(min(rounds, ROUNDS_A_SITTING)):
                state = _play_round(state)
                rounds -= 1
                yield
                if state.stage is Stage.SERIES_OVER:
                    break
            for seat, user_id in state.people.items():
                state = services.submit(state, user_id, Leave(leaving_cost(state, seat)))


def _create_players() -> list[User]:
    """Create the demo's accounts, under names that nobody has."""
    names = (f"Demo 演示 {number}" for number in count(1))
    free = (name for name in names if not User.objects.filter(name_key=name_key(name)).exists())
    users = [User.objects.create_user(name) for name in islice(free, PLAYERS)]
    for user in users:
        grants.welcome(user)
    return users


def _seat(users: list[User], rounds: int, sitting: int) -> TableState:
    """Seat four players in a room whose series can be played out, or left at no cost."""
    chance = secrets.SystemRandom()
    rooms = [
        (room, admitted)
        for room in Room.objects.all()
        if len(admitted := [user for user in users if not entry_refusal(room, entrant(user))]) >= 4
        if not room.rated
        or room.plan == "open"
        or (room.plan == "rounds" and room.rounds <= min(rounds, ROUNDS_A_SITTING))
    ]
    if not rooms:
        raise NoRoom
    room, admitted = rooms[sitting % len(rooms)]
    pulses.beat(PROCESS)
    host, *others = chance.sample(admitted, 4)
    table = seating.open_table(room.terms, host.pk)
    for seat, user in enumerate(others, 1):
        seating.take_seat(table.pk, user.pk, seat)
    for user in (host, *others):
        presence.connect(table.pk, user.pk, PROCESS, PROCESS)
    return services.load(table.pk)


def _play_round(state: TableState) -> TableState:
    pulses.beat(PROCESS)
    if state.stage is Stage.BETWEEN_ROUNDS:
        for user_id in state.people.values():
            state = services.submit(state, user_id, Ready())
    while state.stage is not Stage.ROUND:
        state = _tick(state)
    for user_id in state.people.values():
        state = services.submit(state, user_id, SetAuto(on=True))
    while state.stage is Stage.ROUND:
        state = _tick(state)
    return state


def _tick(state: TableState) -> TableState:
    if (due := next_due(state)) is None:
        raise LookupError("a demo table has closed")
    if due.action is not TimedAction.MOVE:
        time.sleep(max(0, due.at_ms + 1 - now_ms()) / 1000)
    choices = {view.seat: club.choose(view) for view in views_for_bots(state, due.action)}
    return services.submit(state, None, Tick(state.seq, choices, hurry=True))
