"""Choosing a move: a network gives each option a logit, and they are drawn by softmax."""

from math import exp
from typing import Final

from games.bots.kernel import board as b
from games.bots.kernel.board import Board, Weights
from games.bots.kernel.paying import pay
from games.bots.master.learned import networks
from games.bots.master.learned import scratch as at
from games.bots.master.learned.follows import list_follows
from games.bots.master.learned.leads import list_leads
from games.bots.master.learned.options import add_option
from games.bots.master.learned.survey import survey
from games.bots.master.learned.vectors import Floats, layer_of

WIDTH: Final = at.POLICY_WIDTH
LEADING, FOLLOWING = networks.LEADING.start, networks.FOLLOWING.start
layer: Final = layer_of(WIDTH)


def weigh_options(s: Board, w: Weights, n: Floats, x: Floats) -> None:
    """Fill in the options of the seat to play, and their logits."""
    seat, count = s[b.TURN], s[b.COUNT]
    s[at.OPTION_COUNT], x[at.LOGITS] = 0, 0.0
    if s[b.PLAYED] and (
        s[b.SIZE + seat] == count or s[b.LENGTH + seat * b.SUITS + s[b.LED]] == count
    ):
        pay(s, 0)
        add_option(s, count)
        return
    survey(s, w, x)
    if s[b.PLAYED]:
        list_follows(s, w, x)
        first, context = FOLLOWING, at.FOLLOW_CONTEXT
    else:
        for suit in range(b.SUITS):
            list_leads(s, x, suit)
        first, context = LEADING, at.LEAD_CONTEXT
    if s[at.OPTION_COUNT] == 1:
        return
    rest = first + context * WIDTH
    second = rest + at.ROW_FEATURES * WIDTH
    layer(x, at.SHARED, at.ZEROS, at.CONTEXT, context, n, first, False)
    for option in range(s[at.OPTION_COUNT]):
        row = at.ROWS + option * at.ROW_FEATURES
        layer(x, at.FIRST, at.SHARED, row, at.ROW_FEATURES, n, rest, True)
        layer(x, at.SECOND, at.ZEROS, at.FIRST, WIDTH, n, second, True)
        logit = x[at.ZEROS]
        for index in range(WIDTH):
            logit += x[at.SECOND + index] * n[second + WIDTH * WIDTH + index]
        x[at.LOGITS + option] = logit


def seed_of(s: Board) -> int:
    """Every choice meets the same luck on one layout, so that their differences are less noisy."""
    seed = 0
    for index in range(4 * b.FACES):
        seed = (31 * seed + s[b.HAND + index]) % 2**31
    return seed


def draw_option(s: Board, x: Floats, sharpness: float) -> int:
    """Choose an option, and return its number. The sharper, the likelier that it is the best."""
    count, best, total = s[at.OPTION_COUNT], x[at.LOGITS], 0.0
    for option in range(1, count):
        best = max(best, x[at.LOGITS + option])
    for option in range(count):
        x[at.CHANCES + option] = exp(sharpness * (x[at.LOGITS + option] - best))
        total += x[at.CHANCES + option]
    s[at.RNG_STATE] = (s[at.RNG_STATE] * 1_103_515_245 + 12_345) % 2**31
    left, chosen = s[at.RNG_STATE] / 2**31, 0
    for option in range(count):
        x[at.CHANCES + option] /= total
        if left >= 0:
            chosen = option
        left -= x[at.CHANCES + option]
    start = at.OPTIONS + chosen * at.OPTION_SIZE
    for index in range(1 + s[start]):
        s[b.CHOICE_COUNT + index] = s[start + index]
    return chosen
