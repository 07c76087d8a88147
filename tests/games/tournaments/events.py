"""A tournament driven through the real services, with the time in the test's hands."""

import random
from datetime import timedelta
from unittest.mock import patch

import msgspec
from django.conf import settings
from django.utils import timezone

from games.rules.results.series import PlannedRounds
from games.rules.shuffle import shuffle
from games.rules.state import Phase
from games.series.terms import Clocks, Terms
from games.tables import services
from games.tables.clock import now_ms
from games.tables.engine.commands import Bury, Play, Ready, Tick
from games.tables.engine.state import Stage
from games.tables.models import Pulse
from games.tables.store import pulses
from games.tables.sweep import sweep
from games.tournaments.services import entering, organising
from games.tournaments.services.ruling_gate import RulingRequest
from games.tournaments.services.scheduler import advance_all
from games.tournaments.standings import Standings
from tests.cast import new_player
from tests.games.tables.sitting import PROCESS


def short_hands():
    """Deals of three tricks, made of the point cards, so that either side may win quickly."""

    def shortened(seed, decks, seats):
        pack, drawn = shuffle(seed, decks, seats)
        counted = [card for card in pack if card[1] in "5TK"][:12]
        return (*counted, *[card for card in pack if card[1] in "346"][:8]), drawn

    return patch("games.rules.moves.shuffle", shortened)


class Event:
    """The pairs are listed in the order of their seeds."""

    def __init__(self, time, format_, pairs=4, stages=2, rounds=2, rated=False, **options):
        self.time, self.chance = time, random.Random(pairs)
        self.organiser = options.pop("organiser", None) or new_player(coins=0)
        terms = Terms(2, options.pop("plan", PlannedRounds(rounds)), Clocks(), rated=rated)
        self._tournament = organising.create(
            self.organiser,
            name="春季赛",
            format=format_,
            stages=stages,
            stored_terms=msgspec.to_builtins(terms),
            starts_at=timezone.now() + timedelta(minutes=10 * settings.PACE),
            **options,
        )
        self.id = self._tournament.pk
        members = range(self._tournament.pair_size)
        self.pairs = [tuple(new_player(coins=0) for _ in members) for _ in range(pairs)]
        for pair in self.pairs:
            entering.enter(self.id, *pair)
        for player in (player for pair in self.pairs for player in pair):
            entering.check_in(self.id, player)
        self.by = RulingRequest(self.id, self.organiser, "原因")
        pulses.beat(PROCESS)

    @property
    def tournament(self):
        self._tournament.refresh_from_db()
        return self._tournament

    @property
    def standings(self):
        return Standings(self.tournament)

    @property
    def live(self):
        return list(self.tournament.matches.filter(is_decided=False))

    def state(self, match):
        match.refresh_from_db()
        return services.load(match.table_id)

    def pass_time(self, seconds):
        self.time.shift(seconds * settings.PACE)
        Pulse.objects.filter(process=PROCESS).update(beat_at_ms=now_ms())

    def wait(self, seconds=0):
        """Time passes with the platform up, and then the scheduled tasks run."""
        self.pass_time(seconds)
        sweep()
        advance_all()

    def start(self):
        self.wait(601)
        return self.live

    def ready(self, match, *seats):
        state = self.state(match)
        for seat in seats or state.unready:
            state = services.submit(state, state.people[seat], Ready())
        return state

    def deal(self, match):
        state = self.ready(match)
        seed = self.chance.randbytes(32).hex()
        return services.submit(state, None, Tick(state.seq, seed=seed))

    def play_to_last_card(self, state):
        """Gives the state, the last player and their move."""
        self.pass_time(18)
        state = services.submit(state, None, Tick(state.seq))
        while True:
            round_ = state.round
            hand, player = round_.hands[round_.turn], state.people[round_.turn]
            if round_.phase is Phase.BURYING:
                move = Bury(state.turn, round_.kitty)
            else:
                move = Play(state.turn, (self._card(round_, hand),))
            if sum(map(len, round_.hands)) == 1:
                return state, player, move
            state = services.submit(state, player, move)

    def _card(self, round_, hand):
        order, plays = round_.order, round_.plays
        owed = plays and order.in_suit(hand, order.sole_suit(plays[0].cards))
        return self.chance.choice(owed or hand)

    submit = staticmethod(services.submit)

    def play_round(self, match):
        return services.submit(*self.play_to_last_card(self.deal(match)))

    def play_stage(self, but=()):
        """A round at each table in turn, which keeps a duplicate's lockstep."""
        while matches := [
            match
            for match in self.live
            if match not in but and not self.state(match).is_waiting_for_tournament
        ]:
            for match in matches:
                if self.state(match).stage is not Stage.SERIES_OVER:
                    self.play_round(match)
            advance_all()

    def play_out(self):
        if self.tournament.status == "entering":
            self.start()
        while self.tournament.status == "running":
            self.play_stage()
            self.wait()
            self.wait(31)
