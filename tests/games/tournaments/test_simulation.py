"""Seeded tournaments in which everything goes wrong, and what must hold of them all the same."""

import random
from contextlib import suppress
from itertools import count, pairwise
from unittest.mock import patch

import pytest

from common.refusals import NotAllowed
from economy import ledger
from economy.ledger import wallet_of
from economy.models import Batch
from games.rules.refusals import Refused
from games.series.models import Round
from games.tables import seating, services
from games.tables.engine.commands import Close, Leave, Void
from games.tables.engine.decisions.leaving import leaving_cost
from games.tables.engine.state import Stage
from games.tables.store import pulses
from games.tables.store.lookups import table_of
from games.tables.sweep import sweep
from games.tournaments.services import corrections, entering, match_sync, rulings
from games.tournaments.services.corrections import Correction
from games.tournaments.services.scheduler import advance_all
from tests.cast import new_player
from tests.games.tables.sitting import PROCESS
from tests.games.tournaments.formats.test_pairing import can_be_paired

PRIZES = [900, 500, 200]
FORMATS = ("swiss", "knockout", "duplicate")
MOST_STEPS = 400
MISHAPS_UNTIL = 60


class Simulation:
    def __init__(self, hold, seed):
        self.chance, format_ = random.Random(seed), FORMATS[seed % 3]
        pairs = self.chance.choice((5, 6, 7) if format_ == "duplicate" else (3, 5, 7))
        self.event = hold(
            format_, pairs, stages=3, rounds=self.chance.choice((1, 2)), rated=True, prizes=PRIZES
        )
        self.players = [player for pair in self.event.pairs for player in pair]
        self.stage = 0

    def run(self):
        mishaps = [
            self.no_show, self.withdraw, self.substitute, self.substitute, self.void, self.void,
            self.close, self.correct, self.correct, self.restart, self.leave, self.pause,
        ]  # fmt: skip
        self.event.start()
        for step in range(MOST_STEPS):
            self.check_new_stage()
            if self.event.tournament.closed_at:
                return
            is_mishap = step < MISHAPS_UNTIL and self.chance.random() < 0.3
            action = self.chance.choice(mishaps) if is_mishap else self.go_on
            with suppress(NotAllowed):
                action()
        raise AssertionError("The tournament did not end.")

    def tables(self, *stages):
        matches = [each for each in self.event.live if each.table_id and not each.stopped_at]
        found = [(each, self.event.state(each)) for each in matches]
        found = [each for each in found if not stages or each[1].stage in stages]
        self.chance.shuffle(found)
        return found

    def go_on(self):
        """One table takes a step, or an official rules on a stopped one, or time passes."""
        event, tournament = self.event, self.event.tournament
        if tournament.paused_at:
            return rulings.resume(event.by)
        if stopped := [each for each in event.live if each.stopped_at]:
            if tournament.format_rules.has_boards or self.chance.random() < 0.5:
                return corrections.correct(event.by, stopped[0].pk, self.some_result())
            return corrections.replay(event.by, stopped[0].pk)
        for match, state in self.tables(Stage.GATHERING, Stage.ROUND, Stage.BETWEEN_ROUNDS):
            if state.stage is Stage.ROUND:
                self.finish_round(state)
            elif state.is_waiting_for_tournament or any(map(state.awaits_player, range(4))):
                continue
            else:
                event.deal(match)
            return advance_all()
        if tournament.status == "finished" and self.chance.random() < 0.5:
            return self.restart()
        return event.wait(31 if tournament.status == "running" else 200)

    def finish_round(self, state):
        """By the clock if a bot has a seat, or the sweep has begun the play."""
        if len(state.people) == 4 and state.round.turn is None:
            return self.event.submit(*self.event.play_to_last_card(state))
        return self.event.wait(120)

    def some_result(self):
        chance = self.chance
        return Correction(
            chance.choice([(), (), (0,), (1,), (0, 1)]),
            (chance.randrange(4), chance.randrange(4)),
            chance.randrange(2),
            {1: chance.randrange(0, 200, 5)}
            if self.event.tournament.format_rules.has_boards
            else {},
        )

    def no_show(self):
        for match, state in self.tables(Stage.GATHERING)[:1]:
            came = [seat for seat in state.unready if seat % 2 and not state.awaits_player(seat)]
            if came:
                self.event.ready(match, *came)
        self.event.wait(301)

    def withdraw(self):
        rulings.withdraw(self.event.by, self.chance.choice(list(self.event.standings.pairs)))

    def substitute(self):
        """The substitute may never come, and the replaced player may walk out at once."""
        player = self.chance.choice(
            self.chance.choice([*self.event.standings.pairs.values()]).players
        )
        self.players.append(newcomer := new_player(coins=0))
        rulings.substitute(self.event.by, player, newcomer)
        if self.chance.random() < 0.8:
            entering.check_in(self.event.id, newcomer)
            if (table := table_of(player.pk)) and self.chance.random() < 0.5:
                before = services.load(table.pk)
                after = services.submit(before, player.pk, Leave())
                assert after.is_in_match == before.is_in_match

    def void(self):
        for match, state in self.tables(Stage.ROUND)[:1]:
            services.submit(state, None, Void(state.round_id))
            advance_all()
            assert match in self.event.live

    def close(self):
        for match, state in self.tables(Stage.GATHERING, Stage.ROUND, Stage.BETWEEN_ROUNDS)[:1]:
            services.submit(state, None, Close())
            advance_all()
            assert match in self.event.live

    def correct(self):
        match = self.chance.choice(self.event.standings.matches)
        corrections.correct(self.event.by, match.pk, self.some_result())

    def leave(self):
        for _match, state in self.tables()[:1]:
            for seat, user_id in list(state.people.items())[:1]:
                with suppress(Refused):
                    services.submit(state, user_id, Leave(leaving_cost(state, seat)))

    def pause(self):
        rulings.pause(self.event.by)
        self.event.wait(400)

    def restart(self):
        """The process dies part of the way through a step, and the site is down for an hour."""
        module, name = self.chance.choice(
            [(seating, "seat_player"), (match_sync, "_read"), (ledger, "post")]
        )
        real, calls, fatal = getattr(module, name), count(), self.chance.randrange(3)

        def dying(*arguments):
            result = real(*arguments)
            if next(calls) == fatal:
                raise SystemExit
            return result

        with patch.object(module, name, dying), suppress(SystemExit):
            self.event.wait(601 if self.event.tournament.status == "finished" else 31)
        self.event.time.shift(3600)
        sweep(), advance_all()
        pulses.beat(PROCESS)

    def check_new_stage(self):
        """Its bye has gone to the lowest score that had had none and left the rest pairable."""
        standings, stage = self.event.standings, self.event.tournament.stage
        is_new, self.stage = stage > self.stage, stage
        if not is_new or stage == 1 or standings.tournament.format_rules.has_bracket:
            return
        drawn = [each.pair_ids for each in standings.matches if each.stage == stage]
        standings.matches = [each for each in standings.matches if each.stage < stage]
        met = {frozenset(each.pair_ids) for each in standings.matches}
        assert not met & set(map(frozenset, drawn))
        field = [pair for each in drawn for pair in each if pair]
        for idle in (first for first, second in drawn if second is None):
            able = [
                pair
                for pair in field
                if frozenset((pair, None)) not in met
                and can_be_paired([each for each in field if each != pair], met)
            ]
            assert standings.scores[idle] == min(standings.scores[pair] for pair in able)

    def check_prizes(self):
        standings = self.event.standings
        assert standings.tournament.status == "finished"
        paid = {
            pair: {wallet_of(player.pk).total for player in standings.pairs[pair].players}
            for pair in standings.ranks
        }
        assert all(len(each) == 1 for each in paid.values())
        by_rank = [(rank, *paid[pair]) for pair, rank in standings.ranks.items()]
        for (rank, coins), (next_rank, next_coins) in pairwise(by_rank):
            assert coins == next_coins if rank == next_rank else coins >= next_coins
        for pair in standings.placed:
            rank = standings.ranks[pair]
            sharing = list(standings.ranks.values()).count(rank)
            assert paid[pair] == {sum(PRIZES[rank - 1 : rank - 1 + sharing]) // sharing}
        total = sum(wallet_of(player.pk).total for player in self.players)
        assert total == 2 * sum(standings.prizes.values()) <= 2 * sum(PRIZES)
        assert Batch.objects.count() == bool(total)


@pytest.mark.slow
@pytest.mark.parametrize(
    "seed",
    [*range(9), *(pytest.param(each, marks=pytest.mark.full) for each in range(9, 150))],
)
def test_a_tournament_ends_soundly_whatever_befalls_it(hold, seed):
    simulation = Simulation(hold, seed)
    with patch("secrets.token_hex", lambda size: simulation.chance.randbytes(size).hex()):
        simulation.run()
    simulation.event.wait(3600)
    simulation.check_prizes()
    assert not Round.objects.filter(status="live").exists()
    assert not Round.objects.filter(is_sealed=True).exists()
