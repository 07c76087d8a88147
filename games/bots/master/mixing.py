"""Walking from layout to layout by swapping cards (the Metropolis method)."""

from math import exp
from typing import Final

from numba.extending import register_jitable

from games.bots.kernel import board as b
from games.bots.master.native import Array, compiled

MOST_TRIES: Final = 20
"""Times the usual number of swaps, to reach a first layout that `_is_possible`."""


@compiled
def mix(
    layout: Array,
    lengths: Array,
    slots: Array,
    suits: Array,
    by_copies: Array,
    by_length: Array,
    stoppers: Array,
    missing_tractors: Array,
    draws: Array,
    layouts: Array,
) -> None:
    """Fill `layouts`, each a few swaps on from the last.

    `slots` has a holder and a face for each card that may move. `draws` are random numbers below 1,
    three for each swap.
    """
    swaps, used = len(draws) // 3 // len(layouts), 0
    is_possible = _is_possible(layout, stoppers, missing_tractors)
    for number in range(len(layouts)):
        for swap in range(swaps * MOST_TRIES if len(slots) else 0):
            if swap >= swaps and is_possible:
                break
            one, other = int(draws[used] * len(slots)), int(draws[used + 1] * len(slots))
            chance, used = draws[used + 2], (used + 3) % (len(draws) - 2)
            holder, face, taker, given = (
                slots[one, 0],
                slots[one, 1],
                slots[other, 0],
                slots[other, 1],
            )
            if holder == taker or face == given:
                continue
            gain = _change(by_copies, layout, holder, taker, face, given)
            if suits[face] != suits[given]:
                gain += _change(by_length, lengths, holder, taker, suits[face], suits[given])
            if gain < 0 and chance >= exp(gain):
                continue
            _swap(layout, holder, taker, face, given)
            was_possible, is_possible = (
                is_possible,
                _is_possible(layout, stoppers, missing_tractors),
            )
            if was_possible and not is_possible:
                _swap(layout, holder, taker, given, face)
                is_possible = True
            else:
                _swap(lengths, holder, taker, suits[face], suits[given])
                slots[one, 1], slots[other, 1] = given, face
        for index in range(layout.size):
            layouts[number, index] = layout[index // b.FACES, index % b.FACES]


@register_jitable(_nrt=False)
def _change(log_odds: Array, counts: Array, one: int, other: int, out: int, back: int) -> float:
    """Return what the log-odds gain if one holder gives the other `out` and is given `back`."""
    gain = 0.0
    for holder, kind, step in ((one, out, -1), (one, back, 1), (other, back, -1), (other, out, 1)):
        count = counts[holder, kind]
        gain += log_odds[holder, kind, count + step] - log_odds[holder, kind, count]
    return gain


@register_jitable(_nrt=False)
def _swap(counts: Array, one: int, other: int, out: int, back: int) -> None:
    counts[one, out] -= 1
    counts[one, back] += 1
    counts[other, back] -= 1
    counts[other, out] += 1


@register_jitable(_nrt=False)
def _is_possible(layout: Array, stoppers: Array, missing_tractors: Array) -> bool:
    for row in range(len(stoppers)):
        is_held = False
        for seat in range(4):
            for face in range(stoppers[row, 2], stoppers[row, 3] + 1):
                is_held |= seat != stoppers[row, 0] and layout[seat, face] >= stoppers[row, 1]
        if not is_held:
            return False
    for row in range(len(missing_tractors)):
        seat, low, high = (
            missing_tractors[row, 0],
            missing_tractors[row, 1],
            missing_tractors[row, 3],
        )
        if (
            layout[seat, low] >= missing_tractors[row, 2]
            and layout[seat, high] >= missing_tractors[row, 4]
        ):
            return False
    return True
