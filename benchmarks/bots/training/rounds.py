"""Rounds of self-play, with a record of what the networks saw."""

from typing import Final, NamedTuple

import numpy as np

from games.bots.kernel import board as b
from games.bots.kernel import burying, moves, playouts
from games.bots.master.learned import critic, policy
from games.bots.master.learned import scratch as at
from games.bots.master.native import Array, compiled, pointer

MOST_TRICKS: Final = 52
ROWS_A_ROUND: Final = 1500
POSITION_FEATURES: Final = at.WHOLE_FEATURES + b.TRUMP * at.SIDE_FEATURES


class Choices(NamedTuple):
    """A row for each option of each move, of leads or of follows."""

    features: Array
    tricks: Array
    choice_slopes: Array
    """Of the choice's log-chance, by this logit. It is negated for an attacker."""
    barrier_slopes: Array
    """Of the options' mean log-chance, by this logit."""


class Tricks(NamedTuple):
    """A row for the start of each trick."""

    features: Array
    has_suit: Array
    signs: Array
    """1 if the banker's side leads, and else -1."""
    errors: Array
    """The critic's next estimate, or the final score, less its estimate here."""
    are_last: Array


def room_for(rounds: int) -> tuple[Choices, Choices, Tricks]:
    rows, tricks = rounds * ROWS_A_ROUND, rounds * MOST_TRICKS

    def floats(*shape: int) -> Array:
        return np.zeros(shape, np.float32)

    leads, follows = (
        Choices(floats(rows, size), np.zeros(rows, np.int64), floats(rows), floats(rows))
        for size in (at.LEAD_CONTEXT + at.ROW_FEATURES, at.FOLLOW_CONTEXT + at.ROW_FEATURES)
    )
    positions = floats(tricks, POSITION_FEATURES), floats(tricks, b.TRUMP)
    return leads, follows, Tricks(*positions, floats(tricks), floats(tricks), floats(tricks))


@compiled
def play_rounds(
    deals: tuple[Array, Array],
    burial_weights: Array,
    are_club: Array,
    weights: tuple[Array, Array],
    sharpness: float,
    seed: int,
    records: tuple[Choices, Choices, Tricks],
) -> tuple[Array, Array]:
    """Return each round's score, and the rows used in each record."""
    (boards, layouts), (leads, follows, tricks) = deals, records
    # The calls that take notes name these two, which keeps their addresses good.
    board, scratch = np.zeros(at.BOARD_SIZE, np.int64), np.zeros(at.SIZE, np.float32)
    s, x, w, n = pointer(board), pointer(scratch), pointer(weights[0]), pointer(weights[1])
    scores, used = np.empty(len(boards)), np.zeros(3, np.int64)
    s[at.RNG_STATE] = seed
    for number in range(len(boards)):
        for index in range(b.KEPT):
            s[index] = boards[number, index]
        playouts.lay_out(s, layouts[number])
        burying.choose_burial(s, pointer(burial_weights[number]))
        moves.bury(s)
        first = used[2]
        while s[b.SIZE + s[b.TURN]]:
            if s[b.PLAYED] == 0:
                tricks.errors[used[2]] = critic.expected_score(s, n, x)
                _note_trick(board, scratch, tricks, used[2])
                used[2] += 1
            if are_club[number, s[b.TURN]]:
                playouts.choose_play(s, w)
            else:
                policy.weigh_options(s, w, n, x)
                chosen, kind = policy.draw_option(s, x, sharpness), min(1, s[b.PLAYED])
                used[kind] = _note_move(
                    board, scratch, follows if kind else leads, used[kind], chosen, used[2] - 1
                )
            if s[b.PLAYED] == 0:
                moves.cut_to_what_stands(s)
            moves.play(s)
        scores[number] = later = playouts.final_score(s)
        tricks.are_last[used[2] - 1] = 1
        for trick in range(used[2] - 1, first - 1, -1):
            tricks.errors[trick], later = later - tricks.errors[trick], tricks.errors[trick]
    return scores, used


@compiled
def _note_trick(s: Array, x: Array, tricks: Tricks, row: int) -> None:
    for index in range(POSITION_FEATURES):
        tricks.features[row, index] = x[at.WHOLE + index]
    for suit in range(b.TRUMP):
        tricks.has_suit[row, suit] = s[b.START + suit] < s[b.START + suit + 1]
    tricks.signs[row], tricks.are_last[row] = 1 - 2 * (s[b.TURN] & 1), 0


@compiled
def _note_move(s: Array, x: Array, choices: Choices, row: int, chosen: int, trick: int) -> int:
    count, context = s[at.OPTION_COUNT], choices.features.shape[1] - at.ROW_FEATURES
    if count == 1 or row + count > len(choices.tricks):
        return row
    for option in range(count):
        own, chance = at.ROWS + option * at.ROW_FEATURES, x[at.CHANCES + option]
        features = pointer(choices.features[row])
        for index in range(context):
            features[index] = x[at.CONTEXT + index]
        for index in range(at.ROW_FEATURES):
            features[context + index] = x[own + index]
        choices.tricks[row], choices.barrier_slopes[row] = trick, 1 / count - chance
        choices.choice_slopes[row] = ((option == chosen) - chance) * (1 - 2 * (s[b.TURN] & 1))
        row += 1
    return row


@compiled
def discounted_errors(tricks: Tricks, count: int, decay: float) -> Array:
    """Add to each trick's error those of the round's later tricks, each counting for less."""
    sums, later = np.empty(count, np.float32), 0.0
    for trick in range(count - 1, -1, -1):
        later = tricks.errors[trick] + decay * later * (1 - tricks.are_last[trick])
        sums[trick] = later
    return sums
