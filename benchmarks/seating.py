"""Seats signed-in players at coin tables, in the site that the environment names.

Each table is at a random point of its first round, so that deals and settlements come at their
real rate from the start. `python -m benchmarks.seating N` prints each code and its four sessions.
"""

import json
import random
import sys

import django

if __name__ == "__main__":
    django.setup()

from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction

from accounts.models import User
from economy import ledger
from economy.ledger import MINT, Posting, available
from economy.models import Transfer
from games.bots import novice
from games.rules import moves
from games.rules.events import RoundEvent
from games.rules.seats import SEATS
from games.rules.state import Phase, Round, apply
from games.rules.views import view_of
from games.tables import seating, services
from games.tables.clock import now_ms
from games.tables.engine.decisions.rounds import next_deal
from games.tables.engine.events import BeginRound
from games.tables.models import Room
from games.tables.store import log
from games.tables.store.effects import write_effects


@transaction.atomic
def seat_tables(count: int) -> dict[str, list[str]]:
    """The turn is long, so that nobody times out while thousands of others connect."""
    room = Room.objects.create(
        name_zh="压测", name_en="Load", rated=True, stake=100, turn_seconds=600, bury_seconds=600
    )
    chance = random.Random(count)
    return dict(_seat_table(room, number, chance) for number in range(count))


def _seat_table(room: Room, number: int, chance: random.Random) -> tuple[str, list[str]]:
    users = [User.objects.create_user(f"Load {number}-{seat}") for seat in SEATS]
    grants = [Posting(Transfer.Kind.WELCOME, MINT, available(user.pk), 10**6) for user in users]
    ledger.post(f"user:{users[0].pk}:load", grants)
    table = seating.open_table(room.terms, users[0].pk)
    for seat in SEATS[1:]:
        seating.take_seat(table.pk, users[seat].pk, seat)
    state = services.load(table.pk)
    deal = next_deal(state, chance.randbytes(32).hex())
    began = write_effects(state, [BeginRound(deal, state.user_ids)], services.current_context(0))
    state = log.append(state, began, now_ms(), None, "")
    if state.round:
        log.append(state, [*_play_some(state.round, chance.random())], now_ms(), None, "")
    return table.code, [_session(user) for user in users]


def _play_some(round_: Round, share: float) -> list[RoundEvent]:
    steps = [moves.decide_close_deal(round_)]
    while True:
        for event in steps[-1]:
            round_ = apply(round_, event)
        if round_.turn is None:
            return [event for step in steps[: 1 + int(share * (len(steps) - 1))] for event in step]
        judge = moves.decide_bury if round_.phase is Phase.BURYING else moves.decide_play
        steps.append(judge(round_, round_.turn, novice.choose(view_of(round_, round_.turn))))


def _session(user: User) -> str:
    session = SessionStore()
    session[SESSION_KEY], session[HASH_SESSION_KEY] = str(user.pk), user.get_session_auth_hash()
    session[BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
    session.create()
    return session.session_key or ""


if __name__ == "__main__":
    print(json.dumps(seat_tables(int(sys.argv[1]))))
