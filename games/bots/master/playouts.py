"""Many playouts at once, compiled."""

from typing import Final

import numpy as np

from games.bots.kernel import board as b
from games.bots.kernel import playouts
from games.bots.kernel.weights import weights_for
from games.bots.master.learned import lookahead, networks
from games.bots.master.learned import scratch as at
from games.bots.master.native import Array, compiled, pointer
from games.rules.cards import Decks

NO_CHOICE: Final = np.zeros((1, 1), np.int64)


def play_outs(board: b.Board, decks: Decks, layouts: Array, choices: Array, tricks: int) -> Array:
    """Return the banker's side's score for each choice on each layout, after so many tricks.

    A choice is its number of cards and then their faces. With none, the playout chooses.
    """
    boards = np.zeros((2, at.BOARD_SIZE), np.int64)
    boards[0, : b.KEPT] = board[: b.KEPT]
    w, x = np.array(weights_for(decks)), networks.aligned(np.zeros(at.SIZE))
    scores = np.empty((len(choices), len(layouts)))
    _play_outs(boards, layouts, choices, w, networks.trained(), x, tricks, scores)
    return scores


@compiled
def _play_outs(
    boards: Array,
    layouts: Array,
    choices: Array,
    weights: Array,
    learned: Array,
    scratch: Array,
    tricks: int,
    scores: Array,
) -> None:
    start, s = pointer(boards[0]), pointer(boards[1])
    w, n, x = pointer(weights), pointer(learned), pointer(scratch)
    for column in range(len(layouts)):
        layout = pointer(layouts[column])
        playouts.lay_out(start, layout)
        seed = lookahead.seed_of(layout)
        for row in range(len(choices)):
            for index in range(b.KEPT):
                s[index] = start[index]
            for index in range(choices[row, 0] + 1):
                s[b.CHOICE_COUNT + index] = choices[row, index]
            s[at.RNG_STATE] = seed
            scores[row, column] = lookahead.play_on(s, w, n, x, tricks)
