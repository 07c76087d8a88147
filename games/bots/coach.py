"""Reviewing one seat's moves in a finished round, from what that seat knew at the time."""

from collections.abc import Iterable
from typing import Final

from msgspec import Struct

from games.rules.cards import Cards
from games.rules.views import SeatView

MOST_REMARKS: Final = 3
LEAST_LEVELS: Final = 0.1
SURE_AT: Final = 2.0
"""In standard errors."""
LAYOUTS: Final = 400


class Remark(Struct, frozen=True):
    step: int
    made: Cards
    better: Cards
    levels: float
    """What the better move would have gained, on average."""


def review(decisions: Iterable[tuple[int, SeatView, Cards]]) -> list[Remark]:
    """Return remarks on the costliest of these moves.

    Each comes with its step and the view before it. Calling this imports numba.
    """
    from games.bots.master import search

    remarks = []
    for step, view, made in decisions:
        better = search.choose(view, seed=2 * step)
        if sorted(better) != sorted(made):
            # On fresh layouts, since those that chose the move would flatter it.
            gain = search.gain_of(view, better, made, 2 * step + 1, LAYOUTS)
            if gain.levels > max(LEAST_LEVELS, SURE_AT * gain.error):
                remarks.append(Remark(step, made, better, round(gain.levels, 2)))
    costliest = sorted(remarks, key=lambda remark: -remark.levels)[:MOST_REMARKS]
    return sorted(costliest, key=lambda remark: remark.step)
