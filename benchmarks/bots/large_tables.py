"""`club` against `novice` at five to eight seats: `python -m benchmarks.bots.large_tables`.

With `--tune STEPS` it fits the weights instead, and prints them. Each step plays random changes
against their opposites on the same deals, and moves towards the winners.
"""

import argparse
from functools import partial
from multiprocessing import Pool
from typing import Final

import numpy as np
from tqdm import trange

from games.bots import club, large_tables
from games.bots.arena import deal_of, play_pair
from games.bots.large_tables.weights import FITTED, Weights
from games.rules.cards import Cards
from games.rules.state import Phase
from games.rules.variants import OFFERED, STANDARD_GAME, Variant
from games.rules.views import SeatView
from shengji.arena.command import compare
from shengji.arena.contest import Contest

LARGE: Final = [each for each in OFFERED if each != STANDARD_GAME]
LADDER_SEED, TUNING_SEED = 2026, 0
CHANGES_A_STEP, RATE = 48, 1.0


def measure(pairs: int, variant: Variant) -> bool:
    report = compare(
        Contest("club", "novice", variant.usual_decks, LADDER_SEED, variant=variant), pairs
    )
    print(f"{variant.seats} seats, {variant.kind}: {report}", flush=True)
    return bool(report["interval"][0] > 0 and report["illegal"] == 0)


def choose_with(weights: Weights, view: SeatView) -> Cards:
    is_weighed = view.phase in (Phase.BURYING, Phase.PLAYING)
    return large_tables.choose(view, weights) if is_weighed else club.choose(view)


def margin(number: int, one: Weights, other: Weights) -> float:
    variant = LARGE[number % len(LARGE)]
    deal = deal_of(TUNING_SEED, number // len(LARGE), variant.usual_decks, variant=variant)
    return play_pair(deal, partial(choose_with, one), partial(choose_with, other))


def tune(steps: int) -> Weights:
    weights, random, visited = np.array(FITTED, float), np.random.default_rng(steps), []
    with Pool() as pool:
        for step in trange(steps, disable=None):
            scale = 1.5 + np.abs(weights) / 4
            changes = scale * random.choice([-1, 1], (CHANGES_A_STEP, len(weights)))
            matches = [
                (number, Weights(*(weights + each)), Weights(*(weights - each)))
                for number, each in enumerate(changes, step * CHANGES_A_STEP)
            ]
            weights += RATE * np.array(pool.starmap(margin, matches)) @ changes / CHANGES_A_STEP
            visited.append(weights.copy())
    return Weights(*np.mean(visited[steps * 2 // 3 :], axis=0).round(1).tolist())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=500)
    parser.add_argument("--tune", type=int, metavar="STEPS")
    options = parser.parse_args()
    if options.tune:
        print(tune(options.tune))
    elif failed := [each for each in LARGE if not measure(options.pairs, each)]:
        raise SystemExit(f"club does not clearly beat novice at {failed}")
