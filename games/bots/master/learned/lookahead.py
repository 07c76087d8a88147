"""Playing on from a position by the policy, until the critic takes over."""

from typing import Final

from games.bots.kernel import board as b
from games.bots.kernel.board import Board, Weights
from games.bots.kernel.burying import choose_burial
from games.bots.kernel.moves import bury, cut_to_what_stands, play
from games.bots.kernel.playouts import final_score
from games.bots.master.learned.critic import expected_score
from games.bots.master.learned.policy import draw_option, weigh_options
from games.bots.master.learned.vectors import Floats

SHARPNESS: Final = 2.0
"""Of the playouts' choices. At 1 they would vary as much as in training."""


def seed_of(layout: Board) -> int:
    """Every choice meets the same luck on one layout, so that their differences are less noisy."""
    seed = 0
    for index in range(4 * b.FACES):
        seed = (31 * seed + layout[index]) % 2**31
    return seed


def play_on(s: Board, w: Weights, n: Floats, x: Floats, tricks: int) -> float:
    """Make the chosen move, if any, play so many tricks, and return the banker's side's score."""
    burier, is_chosen = s[b.BURIER], s[b.CHOICE_COUNT] > 0
    if s[b.PLAYED] == 0 and s[b.SIZE + burier] > s[b.SIZE + (burier ^ 1)]:
        if not is_chosen:
            choose_burial(s, w)
        bury(s)
        is_chosen = False
    while tricks and s[b.SIZE + s[b.TURN]]:
        if not is_chosen:
            weigh_options(s, w, n, x)
            draw_option(s, x, SHARPNESS)
        if s[b.PLAYED] == 0:
            cut_to_what_stands(s)
        play(s)
        is_chosen, tricks = False, tricks - (s[b.PLAYED] == 0)
    return expected_score(s, n, x) if s[b.SIZE + s[b.TURN]] else final_score(s)
