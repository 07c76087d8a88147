"""Playing on from a position by the policy, until the critic takes over."""

from typing import Final

import numpy as np

from games.bots.kernel import board as b
from games.bots.kernel import burying, moves, playouts
from games.bots.kernel.weights import weights_for
from games.bots.master.learned import critic, networks, policy
from games.bots.master.learned import scratch as at
from games.bots.master.native import Array, compiled, pointer
from games.rules.cards import Decks

SHARPNESS: Final = 2.0
"""Of the playouts' choices. At 1 they would vary as much as in training."""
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
    """It is one function because numba compiles all that lies below again for each that calls."""
    start, s = pointer(boards[0]), pointer(boards[1])
    w, n, x = pointer(weights), pointer(learned), pointer(scratch)
    burier = start[b.BURIER]
    is_burying = start[b.PLAYED] == 0 and start[b.SIZE + burier] > start[b.SIZE + (burier ^ 1)]
    for column in range(len(layouts)):
        playouts.lay_out(start, pointer(layouts[column]))
        seed = policy.seed_of(start)
        for row in range(len(choices)):
            for index in range(b.KEPT):
                s[index] = start[index]
            for index in range(choices[row, 0] + 1):
                s[b.CHOICE_COUNT + index] = choices[row, index]
            s[at.RNG_STATE], is_chosen, left = seed, choices[row, 0] > 0, tricks
            if is_burying:
                if not is_chosen:
                    burying.choose_burial(s, w)
                moves.bury(s)
                is_chosen = False
            while left and s[b.SIZE + s[b.TURN]]:
                if not is_chosen:
                    policy.weigh_options(s, w, n, x)
                    policy.draw_option(s, x, SHARPNESS)
                if s[b.PLAYED] == 0:
                    moves.cut_to_what_stands(s)
                moves.play(s)
                is_chosen, left = False, left - (s[b.PLAYED] == 0)
            is_over = s[b.SIZE + s[b.TURN]] == 0
            scores[row, column] = (
                playouts.final_score(s) if is_over else critic.expected_score(s, n, x)
            )
