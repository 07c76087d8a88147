"""The heuristic's weights, mostly in points. `python -m benchmarks.tuning` fits them.

Each has the size of change that tuning tries, and then its values for 2, 3 and 4 decks.
"""

from typing import Final

from games.bots.kernel.board import Weights

SCALES: Final[list[float]] = []
_values: list[tuple[float, ...]] = []


def _weight(scale: float, *by_decks: float) -> int:
    SCALES.append(scale)
    _values.append(by_decks)
    return len(_values) - 1


def weights_for(decks: int) -> Weights:
    return [by_decks[decks - 2] for by_decks in _values]


# What a card is worth keeping.
TRUMP_BASE: Final = _weight(1.0, 2.33, 1.9, 1.96)
TRUMP_PLENTY: Final = _weight(1.5, 0.75, 0.75, 0.97)
TRUMP_TOP: Final = _weight(1.5, 17.17, 17.8, 16.86)
TRUMP_TOP_LATE: Final = _weight(6.0, 24.89, 28.59, 37.68)
TRUMP_STEP: Final = _weight(0.08, 0.09, 0.05, 0.11)
TRUMP_SET: Final = _weight(0.8, 3.88, 3.61, 3.02)
TRUMP_POINT: Final = _weight(0.12, 0.36, 0.42, 0.36)
SIDE_SHORT: Final = _weight(1.0, -6.83, -7.67, -7.78)
SIDE_TOP: Final = _weight(1.3, 3.91, 3.26, 4.19)
SIDE_STEP: Final = _weight(0.06, 0.11, 0.16, 0.15)
SIDE_SET: Final = _weight(0.7, 3.7, 3.89, 4.03)
SIDE_POINT: Final = _weight(0.12, 0.29, 0.35, 0.19)
SIDE_RUFFED: Final = _weight(0.2, 0.81, 0.73, 0.59)
FADING: Final = _weight(0.15, 1.16, 1.14, 1.5)
SET_HEIGHT: Final = _weight(0.5, 2.04, 1.07, 1.16)
SET_WIDTH: Final = _weight(0.4, 0.0, 0.93, 0.81)

# Chances.
BANKER_VOID: Final = _weight(0.04, 0.05, 0.02, 0.05)
THROW_RUFFED: Final = _weight(0.12, 0.88, 0.8, 0.84)
LAST_BEATS: Final = _weight(0.08, 0.81, 0.84, 0.81)
PARTNER_RETAKES: Final = _weight(0.15, 0.6, 0.47, 0.38)
PARTNER_TAKES: Final = _weight(0.12, 0.88, 0.96, 0.82)
THIRD_RAISES: Final = _weight(0.15, 0.27, 0.44, 0.54)

# What a trick is worth besides the points in it.
TO_COME: Final = _weight(1.3, 8.84, 8.72, 9.53)
OUR_LEAD: Final = _weight(1.5, 6.41, 6.6, 6.55)
OUR_LEAD_LATE: Final = _weight(8.0, 3.15, 1.18, 26.17)
MY_LEAD: Final = _weight(1.2, -0.97, -0.03, -0.1)
MY_LEAD_WITH_WINNERS: Final = _weight(1.5, 2.8, 2.03, 4.71)

# Leading.
LEAD_RESCUED: Final = _weight(0.15, 0.53, 0.55, 0.34)
LEAD_POINTS: Final = _weight(0.2, 0.88, 0.88, 0.91)
LEAD_HOLDS: Final = _weight(2.5, 8.03, 11.82, 10.5)
LEAD_OURS: Final = _weight(2.0, 9.69, 11.06, 11.13)
LEAD_SURE: Final = _weight(1.5, 6.67, 8.82, 7.87)
LEAD_CARD: Final = _weight(1.0, 1.02, 0.67, 0.98)
LEAD_THROW: Final = _weight(2.0, -1.15, -4.35, -3.86)
LEAD_TRUMP_SPENT: Final = _weight(0.15, 1.58, 1.65, 1.29)
LEAD_TRUMP_WASTED: Final = _weight(0.2, -0.29, -0.12, -0.19)
LEAD_SIDE_SPENT: Final = _weight(0.25, 0.19, 0.08, 0.23)
LEAD_SIDE_WASTED: Final = _weight(0.3, 0.93, 1.04, 0.74)
LEAD_TO_EMPTY: Final = _weight(2.0, 7.07, 9.19, 6.51)
LEAD_LONG: Final = _weight(2.0, 4.62, 1.37, 1.92)
LEAD_TO_SECOND_VOID: Final = _weight(2.5, -2.1, -0.55, -2.28)
LEAD_TO_LAST_VOID: Final = _weight(2.5, -18.49, -17.79, -13.53)
LEAD_TO_PARTNERS_VOID: Final = _weight(3.0, 13.36, 13.99, 16.81)

# Leading trumps.
DRAW_AS_BANKER: Final = _weight(2.0, 3.85, 3.3, 1.74)
DRAW_AS_PARTNER: Final = _weight(2.0, 7.13, 7.47, 5.61)
DRAW_AS_ATTACKER: Final = _weight(2.0, -3.6, -3.59, 4.96)
DRAW_WITH_SURPLUS: Final = _weight(7.0, 28.81, 34.98, 28.14)
DRAW_LATE: Final = _weight(8.0, -6.8, 1.03, -8.89)
DRAW_WITH_SETS: Final = _weight(1.5, 8.51, 9.21, 7.34)

# Burying.
BURY_LENGTH: Final = _weight(0.4, 2.68, 2.27, 2.0)
BURY_STEP: Final = _weight(0.15, 0.52, 0.43, 0.5)
BURY_ACE: Final = _weight(5.0, 29.15, 27.1, 26.82)
BURY_POINT: Final = _weight(0.25, 0.21, 0.33, 0.64)
BURY_POINT_CONTROL: Final = _weight(2.0, -18.83, -19.15, -15.42)
BURY_SET: Final = _weight(2.0, 6.62, 3.8, 5.48)
BURY_SET_STEP: Final = _weight(0.25, 0.63, 0.44, 0.13)
BURY_TRACTOR: Final = _weight(5.0, 12.29, 18.9, 24.22)
