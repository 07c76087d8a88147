"""Fit the heuristic's weights by self-play: `python -m benchmarks.bots.tuning DECKS --steps N`.

Each step plays random changes of the weights against their opposites, on both sides of the same
deals, and moves towards the winners. It rewrites that deck count's column of `weights.py`.
"""

import argparse
import re
from pathlib import Path
from typing import Final

import numpy as np
from tqdm import trange

from games.bots import club
from games.bots.arena import deal_of
from games.bots.kernel import board as b
from games.bots.kernel import burying, moves, playouts, weights
from games.bots.kernel.loading import board_to_bury, counts_of
from games.bots.master.native import Array, compiled, pointer
from games.bots.selfplay import play_round
from games.rules.cards import Decks
from games.rules.state import Phase

SEED: Final = 0
"""Of the deals. The ladder uses others."""
DEALS: Final = 5000
CHANGES_A_STEP, DEALS_A_CHANGE = 100, 24


def positions(decks: Decks) -> list[tuple[Array, Array]]:
    """Boards on which the banker is about to bury, each with its one layout."""
    found = []
    for number in trange(DEALS // decks, desc="dealing", disable=None):
        steps = play_round(deal_of(SEED, number, decks), [club.choose] * 4)
        state = next(state for _, state in steps if state.phase is Phase.BURYING)
        layout = [counts_of(state.order, pile) for pile in (*state.hands, ())]
        board = board_to_bury(state.order, decks, state.deal.house, state.burier, state.burier)
        found.append((np.array(board, np.int64), np.array(layout, np.int64).ravel()))
    return found


def margin(deals: list[tuple[Array, Array]], one: Array, other: Array) -> float:
    return sum(
        _score(board.copy(), layout, one, other) - _score(board.copy(), layout, other, one)
        for board, layout in deals
    ) / (2 * len(deals))


@compiled
def _score(board: Array, layout: Array, defenders: Array, attackers: Array) -> float:
    s = pointer(board)
    playouts.lay_out(s, pointer(layout))
    burying.choose_burial(s, pointer(defenders))
    moves.bury(s)
    while s[b.SIZE + s[b.TURN]]:
        playouts.choose_play(s, pointer(attackers if (s[b.TURN] ^ s[b.BANKER]) & 1 else defenders))
        moves.play(s)
    return playouts.final_score(s)


def tune(decks: Decks, start: Array, steps: int, rate: float) -> Array:
    deals, random = positions(decks), np.random.default_rng(steps)
    w, scale, visited = start.copy(), np.array(weights.SCALES), []
    for _ in trange(steps, desc="tuning", disable=None):
        changes = random.standard_normal((CHANGES_A_STEP, len(w)))
        margins = [
            margin(
                [deals[n] for n in random.integers(len(deals), size=DEALS_A_CHANGE)],
                w + each * scale,
                w - each * scale,
            )
            for each in changes
        ]
        w = w + rate * scale * (np.array(margins) @ changes) / CHANGES_A_STEP
        visited.append(w)
    fitted = np.mean(visited[steps * 2 // 3 :], axis=0)
    print(f"{margin(deals, fitted, start):+.3f} a round against the weights it began with")
    return fitted


def store(decks: Decks, fitted: Array) -> None:
    path = Path(weights.__file__)
    values = iter(fitted)

    def rewrite(match: re.Match[str]) -> str:
        figures = match[2].split(", ")
        figures[decks - 1] = str(round(float(next(values)), 2) + 0.0)
        return f"{match[1]}{', '.join(figures)})"

    path.write_text(re.sub(r"(= _weight\()(.*)\)", rewrite, path.read_text()))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("decks", type=int, choices=(2, 3, 4))
    parser.add_argument("--steps", type=int, default=200)
    parser.add_argument("--rate", type=float, default=4)
    parser.add_argument(
        "--start", type=int, choices=(2, 3, 4), help="begin from these decks' weights"
    )
    options = parser.parse_args()
    first = np.array(weights.weights_for(options.start or options.decks))
    store(options.decks, tune(options.decks, first, options.steps, options.rate))
