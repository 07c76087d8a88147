"""Lone players on a new site's rooms. Run it with `-s` for the figures."""

from collections import Counter, deque
from functools import partial

import pytest

from accounts.services.ratings import rating_of
from economy import ledger
from economy.services import grants
from games.bots import daily, novice
from games.bots.arena import deal_of
from games.bots.levels import heuristic_at
from games.bots.selfplay import play_round
from games.rules.results.series import beginning
from games.rules.state import Phase
from games.series import services as series
from games.series.models import RoundPlayer
from games.series.payoff import Ending, payoff_of
from games.tables.models import Room
from games.tables.store.admission import entrant, entry_refusal
from shengji.operations.audit import audit
from tests.cast import new_player

ROUNDS_A_DAY = 15


def bot_at(level):
    if level == "master":
        from games.bots.master import search

        return partial(search.choose, seed=1)
    return heuristic_at(level)


def careless(view):
    return novice.choose(view) if view.phase is Phase.DEALING else daily._careless(0, view)


def climb(player, seed, time):
    """Yield each round and its room, which is the one with the highest stake that admits them."""
    user = new_player()
    for number in range(10_000):
        if number % ROUNDS_A_DAY == 0:
            time.shift(24 * 3600)
            grants.claim_daily(user.pk)
        grants.claim_relief(user.pk)
        who = entrant(user)
        rooms = [room for room in Room.objects.filter(rated=True) if not entry_refusal(room, who)]
        room = max(rooms, key=lambda each: each.stake)
        terms, deal = room.terms, deal_of(seed, number, 2)
        series_id = series.begin_series(terms)
        round_ = series.begin_round(series_id, deal, [user.pk, None, None, None])
        ((_events, last),) = deque(play_round(deal, [player, *[bot_at(terms.bots)] * 3]), 1)
        payoff = payoff_of(terms, round_.k, last.score)
        series.settle_round(
            series_id, last.trump, last.score, {0: user.pk}, beginning(terms.house), payoff
        )
        series.end_series(series_id, Ending.LEFT)
        yield round_, room, user


def report(name, rooms, user):
    house = -sum(RoundPlayer.objects.values_list("coins", flat=True))
    rating, coins = rating_of(user.pk), ledger.wallet_of(user.pk).total
    print(f"\n{name}: {dict(rooms)}; rating {rating}, coins {coins}; the house's net {house:+}")
    assert audit() == []


@pytest.mark.full
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_someone_as_strong_as_master_reaches_a_k_above_1(db, frozen_time, seed):
    rooms = Counter()
    for round_, room, user in climb(bot_at("master"), seed, frozen_time):  # noqa: B007
        rooms[room.name_en] += 1
        if round_.k > 1 or rooms.total() == 600:
            break
    report(f"master, seed {seed}", rooms, user)
    assert (round_.k, room.bots) == (2, "master")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("player", "rounds"),
    [
        (careless, 45),
        pytest.param(careless, 600, marks=pytest.mark.full),
        pytest.param(novice.choose, 600, marks=pytest.mark.full),
    ],
)
def test_a_weak_player_always_has_a_room_and_seldom_lacks_coins(db, frozen_time, player, rounds):
    played = [
        each for _number, each in zip(range(rounds), climb(player, 1, frozen_time), strict=False)
    ]
    rooms = Counter(room.name_en for _round, room, _user in played)
    report(player.__name__, rooms, played[-1][2])
    assert rooms["Rated series"] < rounds / 10
