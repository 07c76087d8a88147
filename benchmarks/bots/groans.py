"""Each bot's groans in a hundred rounds: `python -m benchmarks.bots.groans [--rounds N] [PLAYER…]`.

A player is named as in the arena, or is `released` for release 0.1.0's `master`. It has all four
seats.
"""

import argparse
from collections import Counter, deque
from contextlib import closing
from typing import Final

from benchmarks.bots.released_master import released
from games.bots.arena import deal_of
from games.bots.groans import Groan, Onlooker
from games.bots.selfplay import play_round
from games.rules.cards import Cards
from games.rules.views import SeatView
from shengji.arena.entrants import Entrant

SEED: Final = 2026


def count(name: str, rounds: int) -> Counter[Groan]:
    groans = Counter[Groan]()
    with closing(Entrant(released("master") if name == "released" else name)) as entrant:

        def watched(view: SeatView) -> Cards:
            move = entrant(view)
            groans.update(filter(None, [Onlooker(view).groan_at(move)]))
            return move

        for number in range(rounds):
            deque(play_round(deal_of(SEED, number, 2), [watched] * 4), maxlen=0)
    return groans


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.bots.groans", description=__doc__)
    parser.add_argument("players", nargs="*", default=["novice", "club", "released", "master"])
    parser.add_argument("--rounds", type=int, default=100)
    options = parser.parse_args()
    for player in options.players:
        found = count(player, options.rounds)
        print(f"{player}: {found.total()} in {options.rounds} rounds", flush=True)
        for groan, times in found.most_common():
            print(f"  {times} {groan}")
