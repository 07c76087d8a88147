"""Seats signed-in players at coin tables, in the site that the environment names.

Each table is at a random point of its first round, so that deals and settlements come at their
real rate from the start. `python -m benchmarks.harness.seating N` prints each code and its
four sessions.
"""

import json
import random
import secrets
import sys
from datetime import timedelta
from functools import cache
from typing import Final

import django

if __name__ == "__main__":
    django.setup()

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

from accounts.models import Rating, User
from accounts.names.lookalikes import look_key
from accounts.names.spelling import name_key
from economy import ledger
from economy.ledger import MINT, Posting, available
from economy.models import Transfer
from games.bots import novice
from games.rules import moves
from games.rules.events import RoundEvent, Shuffled
from games.rules.seats import SEATS
from games.rules.state import Phase, apply, begin
from games.rules.views import view_of
from games.tables import seating, services
from games.tables.clock import now_ms
from games.tables.engine.decisions.rounds import next_deal
from games.tables.engine.events import BeginRound, Opened, Sat
from games.tables.engine.state import TableState
from games.tables.models import Room, Seat
from games.tables.store import log
from games.tables.store.effects import write_effects
from games.tables.store.lags import Uptime

DEALS: Final = 25
"""Tables share these, since playing a round through is most of the work."""


@transaction.atomic
def seat_tables(count: int) -> dict[str, list[str]]:
    """The turn is long, so that nobody times out while thousands of others connect."""
    room = Room.objects.create(
        name_zh="压测", name_en="Load", rated=True, stake=100, turn_seconds=600, bury_seconds=600
    )
    users = add_players(len(SEATS) * count, "Load")
    sessions, chance = sessions_of(users), random.Random(count)
    seeds = [chance.randbytes(32).hex() for _ in range(DEALS)]
    seated = {}
    for number in range(count):
        four = slice(len(SEATS) * number, len(SEATS) * (number + 1))
        code = _seat_table(room, users[four], seeds[number % DEALS], chance.random())
        seated[code] = sessions[four]
    return seated


def add_players(count: int, family: str) -> list[User]:
    names = (f"{family} {number}" for number in range(count))
    users = User.objects.bulk_create(
        User(
            username=each,
            name_key=name_key(each),
            look_key=look_key(each),
            password=make_password(None),
        )
        for each in names
    )
    Rating.objects.bulk_create(Rating(user=user) for user in users)
    for start in range(0, count, 100):
        some = users[start : start + 100]
        grants = [Posting(Transfer.Kind.WELCOME, MINT, available(user.pk), 10**6) for user in some]
        ledger.post(f"user:{some[0].pk}:load", grants)
    return users


def sessions_of(users: list[User]) -> list[str]:
    def session_of(user: User) -> Session:
        data = {
            SESSION_KEY: str(user.pk),
            HASH_SESSION_KEY: user.get_session_auth_hash(),
            BACKEND_SESSION_KEY: "django.contrib.auth.backends.ModelBackend",
        }
        expiry = timezone.now() + timedelta(days=1)
        return Session(secrets.token_hex(16), SessionStore().encode(data), expiry)

    return [each.pk for each in Session.objects.bulk_create(map(session_of, users))]


def _seat_table(room: Room, users: list[User], seed: str, share: float) -> str:
    table = seating.create_table(room.pk)
    Seat.objects.bulk_create(Seat(table=table, user=user, seen_at_ms=now_ms()) for user in users)
    sat = [Sat(seat, user.pk) for seat, user in enumerate(users)]
    blank = TableState(table.pk, room.terms, settings.PACE)
    state = log.append(blank, [Opened(room.terms), *sat], now_ms(), None, "")
    deal, context = next_deal(state, seed), services.current_context(Uptime())
    began = write_effects(state, [BeginRound(deal, state.user_ids)], context)
    steps = _whole_round(deal)
    played = [event for step in steps[: 1 + int(share * (len(steps) - 1))] for event in step]
    log.append(log.append(state, began, now_ms(), None, ""), [*played], now_ms(), None, "")
    return table.code


@cache
def _whole_round(deal: Shuffled) -> list[list[RoundEvent]]:
    round_ = begin(deal)
    steps = [moves.decide_close_deal(round_)]
    while True:
        for event in steps[-1]:
            round_ = apply(round_, event)
        if round_.turn is None:
            return steps
        judge = moves.decide_bury if round_.phase is Phase.BURYING else moves.decide_play
        steps.append(judge(round_, round_.turn, novice.choose(view_of(round_, round_.turn))))


if __name__ == "__main__":
    print(json.dumps(seat_tables(int(sys.argv[1]))))
