"""Eight people who come and go in one room, on a fake clock, playing whole rounds."""

from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count
from random import Random

from games.bots import novice
from games.rules.state import Phase
from games.rules.views import view_of
from games.tables import services
from games.tables.clock import now_ms
from games.tables.engine.commands import Bury, Leave, Play, Ready, Tick
from games.tables.engine.schedule import next_due, views_for_bots
from games.tables.engine.state import Stage
from games.tables.lobby.quick_match import move_to_people, quick_match
from games.tables.models import Pulse, Room
from games.tables.store import presence, pulses
from games.tables.store.lookups import table_of
from tests.cast import new_player

MINUTE_MS = 60_000
STAYS, STAYS_AWAY = (10, 45), (20, 150)
"""In minutes."""
PREFERS_BOTS, TURNS_DOWN_AN_OFFER = 0.1, 0.25


@dataclass
class Wait:
    since_ms: int
    deals_missed: int = 0


class Evening:
    def __init__(self, seed, time, hours=3):
        self.random, self.time = Random(seed), time
        self.room = Room.objects.get(name_en="Beginners")
        self.ends_ms = now_ms() + hours * 60 * MINUTE_MS
        self.agenda, self.order = [], count()
        self.tables, self.leaves_at, self.waiting = {}, {}, {}
        self.reading = set()
        self.users = {user.pk: user for user in (new_player(coins=10**6) for _ in range(8))}
        self.rounds = []
        """For each: the people dealt in, and the people in the room."""
        self.waits = []
        """For each: its length, and the deals that passed the person by."""
        self.round_ms, self.dealt_at = [], {}
        pulses.beat("evening")
        for user_id in self.users:
            self.later(self.random.uniform(0, 100) * MINUTE_MS, self.arrive, user_id)

    def later(self, ms, action, *arguments):
        heappush(self.agenda, (now_ms() + round(ms), next(self.order), action, arguments))

    def run(self):
        while self.agenda:
            at_ms, _order, action, arguments = heappop(self.agenda)
            self.time.shift(max(0, at_ms - now_ms()) / 1000)
            Pulse.objects.update(beat_at_ms=now_ms())
            action(*arguments)

    def arrive(self, user_id):
        if now_ms() < self.ends_ms:
            self.leaves_at[user_id] = now_ms() + self.random.uniform(*STAYS) * MINUTE_MS
            with_bots = self.random.random() < PREFERS_BOTS
            quick_match(self.room.pk, self.users[user_id], with_bots)
            self.open_page(user_id)

    def open_page(self, user_id):
        table = table_of(user_id)
        presence.connect(table.pk, user_id, f"socket {user_id}", "evening")
        self.waiting[user_id] = Wait(now_ms())
        self.see(services.load(table.pk))

    def see(self, state):
        """Note what has changed at a table, and plan what happens there next."""
        before, self.tables[state.id] = self.tables.get(state.id), state
        was_playing = before is not None and before.stage is Stage.ROUND
        if state.stage is Stage.ROUND and not was_playing:
            self.note_deal(state)
        if state.stage is not Stage.ROUND and was_playing:
            self.round_ms.append(now_ms() - self.dealt_at[state.id])
        if state.stage in (Stage.BETWEEN_ROUNDS, Stage.SERIES_OVER):
            for seat, user_id in state.people.items():
                if not state.occupant(seat).ready and user_id not in self.reading:
                    self.reading.add(user_id)
                    self.later(self.random.uniform(5000, 15_000), self.go_on, state.id, user_id)
        if due := next_due(state):
            self.later(due.at_ms - now_ms() + 1, self.tick, state)
        if state.stage is Stage.ROUND and state.round.turn in state.people:
            is_burying = state.round.phase is Phase.BURYING
            self.later(self.random.uniform(1500, 5500) * (4 if is_burying else 1), self.move, state)

    def note_deal(self, state):
        self.dealt_at[state.id] = now_ms()
        self.rounds.append((len(state.people), len(self.leaves_at)))
        for user_id, wait in list(self.waiting.items()):
            if user_id in state.people.values():
                self.waits.append(
                    (now_ms() - self.waiting.pop(user_id).since_ms, wait.deals_missed)
                )
            elif table_of(user_id).pk == state.id:
                wait.deals_missed += 1

    def tick(self, state):
        if state is self.tables[state.id]:
            views = views_for_bots(state, next_due(state).action)
            choices = {view.seat: novice.choose(view) for view in views}
            self.see(services.submit(state, None, Tick(state.seq, choices)))

    def move(self, state):
        if state is self.tables[state.id]:
            seat = state.round.turn
            move = Bury if state.round.phase is Phase.BURYING else Play
            cards = novice.choose(view_of(state.round, seat))
            self.see(services.submit(state, state.people[seat], move(state.turn, cards)))

    def go_on(self, table_id, user_id):
        """After a round: go home, take the offer of a table with people, or play on."""
        state = self.tables[table_id]
        self.reading.remove(user_id)
        if now_ms() > self.leaves_at[user_id]:
            del self.leaves_at[user_id]
            self.later(self.random.uniform(*STAYS_AWAY) * MINUTE_MS, self.arrive, user_id)
            self.see(services.submit(state, user_id, Leave()))
        elif self.random.random() > TURNS_DOWN_AN_OFFER and move_to_people(
            self.room.pk, self.users[user_id]
        ):
            self.see(services.load(table_id))
            self.open_page(user_id)
        else:
            self.see(services.submit(state, user_id, Ready()))
