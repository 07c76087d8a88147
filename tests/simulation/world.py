"""A seeded site on a fake clock: people, an unreliable network, and servers that die."""

from collections import Counter
from contextlib import contextmanager, suppress
from itertools import count
from random import Random
from unittest.mock import patch

from accounts.models import User
from economy.services import grants
from games.bots import novice
from games.rules.refusals import Refused
from games.rules.state import Phase
from games.rules.views import view_of
from games.tables import services
from games.tables.clock import now_ms
from games.tables.engine.commands import (
    Declare,
    KeepPlace,
    Leave,
    Play,
    Ready,
    SetAuto,
    StepAway,
    Tick,
)
from games.tables.engine.decisions.leaving import leaving_cost
from games.tables.engine.schedule import TimedAction, next_due, views_for_bots
from games.tables.engine.state import Stage
from games.tables.lobby.quick_match import move_to_people, quick_match, regroup
from games.tables.models import Pulse, Room, Seat
from games.tables.store import presence, pulses
from games.tables.store.lookups import table_of
from games.tables.sweep import sweep
from tests.cast import new_player
from tests.games.tables.sitting import move_in

ROOMS = [
    {
        "rated": True,
        "stake": 100,
        "bots": "novice",
        "house_rules": ["kitty_exchange", "twos_are_trumps", "suits_rank", "kitty_counts_cards"],
    },
    {"rated": True, "stake": 300, "plan": "rounds", "rounds": 3},
    {"rated": True, "plan": "target", "target": 3, "decks": 3, "bots": "novice"},
    {
        "stake": 50,
        "plan": "rounds",
        "rounds": 2,
        "kitty_bonus": False,
        "bots": "novice",
        "starting_level": 9,
        "house_rules": ["jack_hooks", "trump_from_kitty"],
    },
    {
        "plan": "rounds",
        "rounds": 2,
        "decks": 4,
        "bots": "novice",
        "house_rules": ["wide_sets_stay_whole", "failed_throw_costs"],
    },
]


@contextmanager
def chance(random):
    """Seed the services' own draws."""
    seeded = {"choice": random.choice, "token_hex": lambda size: random.randbytes(size).hex()}
    with patch.multiple("secrets", **seeded, SystemRandom=lambda: random):
        yield


class World:
    """`servers` are two processes' caches of the tables, each as far behind as chance leaves it."""

    def __init__(self, seed, time):
        self.random, self.time = Random(seed), time
        self.rooms = [Room.objects.create(**terms) for terms in ROOMS]
        ratings = (0, 0, 95, 105, 130, 410, 450, 1250, 3100, 3200)
        self.users = [new_player(rating=rating, coins=2500).pk for rating in ratings]
        self.tables = {}
        self.servers = [{}, {}]
        self.sent = []
        self.ids = count()
        self.tally = Counter()
        self.process = "first"
        pulses.beat(self.process)

    def step(self):
        weights = {
            self.move: 800, self.join: 40, self.repeat: 40, self.play_nonsense: 15,
            self.dawdle: 4, self.come_or_go: 8, self.auto: 4, self.escape: 1.5, self.claim: 5,
            self.restart: 1, self.seek_company: 10, self.stop_waiting: 3, self.practise: 2,
        }  # fmt: skip
        (action,) = self.random.choices(list(weights), list(weights.values()))
        self.tally[action.__name__] += 1
        with suppress(Refused):
            action()

    def wait(self, seconds):
        self.time.shift(seconds)
        Pulse.objects.filter(process=self.process).update(beat_at_ms=now_ms())

    def send(self, state, user_id, command):
        """The message may be lost, or wait in the network and come again later."""
        message = (state.id, user_id, command, "" if user_id is None else f"c{next(self.ids)}")
        self.sent = [*self.sent[-30:], message]
        if self.random.random() < 0.03:
            self.tally["lost"] += 1
        else:
            self.deliver(*message)

    def deliver(self, table_id, user_id, command, command_id):
        cache = self.random.choice(self.servers)
        known = cache.get(table_id) or services.load(table_id)
        cache[table_id] = services.submit(known, user_id, command, command_id)

    def some_table(self):
        if not self.tables:
            raise Refused("empty")
        return self.random.choice(list(self.tables.values()))

    def some_seat(self):
        state = self.some_table()
        if not state.people:
            raise Refused("nobody is seated")
        return state, *self.random.choice(list(state.people.items()))

    def move(self):
        state = self.some_table()
        round_ = state.round
        if state.stage is Stage.ROUND and round_.turn in state.people:
            if not state.occupant(round_.turn).auto:
                cards = novice.choose(view_of(round_, round_.turn))
                return self.send(state, state.people[round_.turn], move_in(state, cards))
        elif state.people and state.stage is not Stage.GATHERING and self.random.random() < 0.9:
            seat, user_id = self.random.choice(list(state.people.items()))
            if state.stage is Stage.SERIES_OVER and self.random.random() < 0.5:
                return self.send(state, user_id, Leave())
            if state.stage is not Stage.ROUND:
                return (
                    self.send(state, user_id, Ready())
                    if not state.occupant(seat).ready
                    else self.tick(state)
                )
            if round_.phase is Phase.DEALING:
                self.wait(2)
                if offers := view_of(round_, seat, state.dealt_by(now_ms())).offers:
                    return self.send(state, user_id, Declare(self.random.choice(offers).cards))
        return self.tick(state)

    def tick(self, state):
        """Short waits are sat through, and long ones left to `dawdle`."""
        due = next_due(state)
        self.wait(min(2, max(0, due.at_ms - now_ms() + 1) / 1000))
        if due.at_ms <= now_ms():
            choices = {view.seat: novice.choose(view) for view in views_for_bots(state, due.action)}
            self.send(state, None, Tick(state.seq, choices))

    def join(self):
        seated = set(Seat.objects.values_list("user_id", flat=True))
        if free := [user_id for user_id in self.users if user_id not in seated]:
            user = User.objects.get(pk=self.random.choice(free))
            (room,) = self.random.choices(self.rooms, (5, 4, 1, 2, 0.5))
            table = quick_match(room.pk, user, with_bots=self.random.random() < 0.2)
            self.connect(table.pk, user.pk)

    def seek_company(self):
        state, _seat, user_id = self.some_seat()
        if move_to_people(state.terms.room_id, User.objects.get(pk=user_id)):
            self.tally["moved"] += 1
            self.connect(table_of(user_id).pk, user_id)

    def stop_waiting(self):
        if (state := self.some_table()).unseated:
            self.send(state, self.random.choice(state.unseated), Leave())

    def practise(self):
        state, _seat, user_id = self.some_seat()
        self.send(state, user_id, self.random.choice([KeepPlace(), StepAway(), Ready()]))
        regroup()

    def connect(self, table_id, user_id):
        presence.connect(table_id, user_id, f"socket {user_id}", self.process)

    def repeat(self):
        if self.sent:
            self.deliver(*self.random.choice(self.sent))

    def play_nonsense(self):
        state, seat, user_id = self.some_seat()
        if state.round and (hand := state.round.hands[seat]):
            cards = self.random.sample(hand, min(len(hand), self.random.randint(1, 3)))
            self.send(state, user_id, Play(state.turn, tuple(cards)))

    def dawdle(self):
        self.wait(self.random.choice([20, 70, 90, 700]))
        sweep()

    def come_or_go(self):
        state, _seat, user_id = self.some_seat()
        if self.random.random() < 0.3:
            presence.disconnect(user_id, f"socket {user_id}")
        else:
            self.connect(state.id, user_id)

    def auto(self):
        state, seat, user_id = self.some_seat()
        self.send(state, user_id, SetAuto(not state.occupant(seat).auto))

    def escape(self):
        state, _seat, user_id = self.some_seat()
        seat = state.seat_of(user_id)
        self.send(state, user_id, Leave() if seat is None else Leave(leaving_cost(state, seat)))

    def claim(self):
        self.random.choice([grants.claim_daily, grants.claim_relief])(
            self.random.choice(self.users)
        )

    def restart(self):
        """An outage, which must leave every round and every series where it was."""
        self.servers = [{}, {}]
        self.time.shift(self.random.choice([10, 600, 86400]))
        sweep()
        self.process = f"process {next(self.ids)}"
        pulses.beat(self.process)
        for table_id, state in self.tables.items():
            for user_id in state.everyone:
                self.connect(table_id, user_id)
        before = dict(self.tables)
        sweep()
        for table_id, state in before.items():
            if next_due(state).action is not TimedAction.BEGIN_ROUND:
                after = services.load(table_id)
                assert _progress(after) == _progress(state)


def _progress(state):
    return state.ended, state.round and (state.round.tricks, state.round.plays)
