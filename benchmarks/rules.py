"""How fast the rules engine is. Exits with 1 if a target is missed."""

import sys
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from random import Random

from benchmarks.harness.long_leads import ORDER, positions
from games.bots.selfplay import play_round
from games.rules.cards import Cards, without
from games.rules.moves import decide_shuffle
from games.rules.state import Phase
from games.rules.tricks.following import check_follow, owed_to
from games.rules.tricks.leading import standing_part
from games.rules.tricks.legal_plays import follow_with, legal_plays
from games.rules.tricks.units import shape_of
from games.rules.tricks.winning import winning_play
from games.rules.views import SeatView

ROUNDS = 600
THROWS = 400
TARGET_ROUNDS_PER_SECOND = 120
TARGET_JUDGEMENT_MS = 50


def trivial_player(view: SeatView) -> Cards:
    if view.phase is Phase.DEALING:
        return view.hand if len(view.hand) == 1 and view.offers else ()
    if view.phase is Phase.BURYING:
        return view.hand[-len(view.kitty) :]
    return next(legal_plays(view.order, view.hand, view.lead))


def rounds_per_second() -> float:
    """Shuffle, deal, bury and every trick, with a fresh view for each decision."""
    started = time.perf_counter()
    for number in range(ROUNDS):
        deal = decide_shuffle(2, "2", None, f"{number:064x}")
        deque(play_round(deal, [trivial_player] * 4), maxlen=0)
    return ROUNDS / (time.perf_counter() - started)


def best_of_five_ms(judge: Callable[[], object]) -> float:
    times = []
    for _ in range(5):
        shape_of.cache_clear()
        started = time.perf_counter()
        judge()
        times.append(time.perf_counter() - started)
    return min(times) * 1000


def slowest_judgements_ms() -> dict[str, float]:
    slowest: dict[str, float] = {}
    for lead, hand in positions(THROWS, Random(1)):
        low, high = (follow_with(ORDER, lead, ORDER.sorted(hand)[::way]) for way in (-1, 1))
        judgements: dict[str, Callable[[], object]] = {
            "follow": partial(check_follow, ORDER, lead, hand, low),
            "owed": partial(owed_to, ORDER, lead, hand),
            "throw": partial(standing_part, ORDER, lead, [hand, without(hand, low), high]),
            "winner": partial(winning_play, ORDER, [lead, low, high, lead]),
        }
        for name, judge in judgements.items():
            slowest[name] = max(slowest.get(name, 0), best_of_five_ms(judge))
    return slowest


def main() -> int:
    speed = rounds_per_second()
    print(f"two-deck rounds a second: {speed:.0f} (target: {TARGET_ROUNDS_PER_SECOND} or more)")
    slowest = slowest_judgements_ms()
    for name, ms in slowest.items():
        print(f"slowest {name} judgement: {ms:.1f} ms (target: {TARGET_JUDGEMENT_MS} or less)")
    return int(speed < TARGET_ROUNDS_PER_SECOND or max(slowest.values()) > TARGET_JUDGEMENT_MS)


if __name__ == "__main__":
    sys.exit(main())
