"""Sixteen pairs from the start to the prizes, against standings worked out from the rounds."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import partial
from unittest.mock import patch

import pytest
from django.db import connection

from economy.ledger import wallet_of
from economy.models import Batch
from games.series.models import Round
from games.tables import seating, services
from games.tables.store import pulses
from games.tables.sweep import sweep
from games.tournaments.services.scheduler import advance, advance_all
from shengji.operations.audit import audit
from tests.games.series.test_races import at_once
from tests.games.tables.sitting import PROCESS
from tests.games.tournaments.events import Event, short_hands

PRIZES = [900, 500, 200]
ABSENT = 15


def restart_while_seating(event):
    """The process dies part of the way through, and the site is down for an hour."""
    seat_player, calls = seating.seat_player, iter(range(10))

    def dying(*arguments):
        if next(calls, None) is None:
            raise SystemExit
        seat_player(*arguments)

    with patch("games.tables.seating.seat_player", dying), pytest.raises(SystemExit):
        event.wait(31)
    connection.close()
    event.time.shift(3600)
    sweep(), advance_all()
    pulses.beat(PROCESS)
    event.wait(3)
    assert all(len(event.state(match).people) == 4 for match in event.live)


def end_two_at_once(event):
    first, second, *_ = event.live
    for match in event.live:
        event.play_round(match)
    advance_all()
    event.play_stage(but=[first, second])
    moves = [event.play_to_last_card(event.deal(match)) for match in (first, second)]
    jobs = [lambda move=move: (services.submit(*move), advance(event.id)) for move in moves]
    at_once(*jobs)


def reckon(event, format_):
    """Scores by the pairs' places in `event.pairs`, from the stored rounds alone."""
    number = {player.pk: n for n, pair in enumerate(event.pairs) for player in pair}
    points, levels, rivals, boards = Counter(), Counter(), defaultdict(list), defaultdict(list)
    waiting = 0 if format_ == "knockout" else 7
    points[waiting] = 2
    rivals[ABSENT], rivals[waiting] = [waiting], [ABSENT]
    for round_ in Round.objects.order_by("pk"):
        pairs = [number[round_.user_ids()[side]] for side in (0, 1)]
        lead = round_.levels[0] - round_.levels[1]
        if not lead and format_ == "knockout":
            lead = 0.1 if round_.series.next_banker % 2 == 0 else -0.1
        for side, sign in enumerate((1, -1)):
            if round_.number == 2:
                points[pairs[side]] += 1 + (sign * lead > 0) - (sign * lead < 0)
                levels[pairs[side]] += sign * lead
                rivals[pairs[side]].append(pairs[1 - side])
            attacks = side != round_.banker % 2
            base = round_.levels_gained + (2 if round_.winner == "attackers" else 1)
            won = attacks == (round_.winner == "attackers")
            merit = (base if won else -base, round_.score.captured * (1 if attacks else -1))
            boards[round_.seed, side].append((pairs[side], merit))
    if format_ == "swiss":
        return [(points[n], sum(points[each] for each in rivals[n]), levels[n]) for n in range(16)]
    if format_ == "knockout":
        return [(points[n] // 2,) for n in range(16)]
    got, top = Counter(), Counter({ABSENT: 2 * 2 * 7})
    for held in boards.values():
        for pair, merit in held:
            got[pair] += sum((merit > each) + (merit >= each) for _, each in held) - 1
            top[pair] += 2 * len(held) - 2
    return [(Fraction(100 * got[n], top[n]),) for n in range(16)]


@pytest.mark.slow
@pytest.mark.parametrize("format_", ["swiss", "knockout", "duplicate"])
def test_sixteen_pairs_with_a_no_show_a_restart_and_a_race(committing_db, frozen_time, format_):
    with short_hands():
        event = Event(frozen_time, format_, 16, stages=3, rounds=2, rated=True, prizes=PRIZES)
        deserted = next(each for each in event.start() if each.second.seed == ABSENT + 1)
        event.ready(deserted, 0, 2)
        event.play_stage(but=[deserted])
        event.wait(303)
        event.play_stage()
        event.wait()
        restart_while_seating(event)
        end_two_at_once(event)
        event.play_out()

    standings, expected = event.standings, reckon(event, format_)
    assert event.tournament.stage == (4 if format_ == "knockout" else 3)
    assert [match.forfeits for match in standings.matches if match.forfeits] == [[1]]
    assert list(standings.scores.values()) == expected
    assert [standings.scores[pair] for pair in standings.ranks] == sorted(expected, reverse=True)

    assert not Batch.objects.exists()
    event.pass_time(600)
    at_once(*[partial(advance, event.id)] * 3)
    event.wait(600)
    for pair, score in zip(event.pairs, expected, strict=True):
        above, equal = sum(each > score for each in expected), expected.count(score)
        share = sum(PRIZES[above : above + equal]) // equal
        assert [wallet_of(player.pk).available for player in pair] == [share, share]
    assert Batch.objects.count() == 1
    assert audit() == []
