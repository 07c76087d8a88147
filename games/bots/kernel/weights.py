"""The heuristic's weights, mostly in points. `python -m benchmarks.bots.tuning` fits them.

Code here calls the list of them `w`, and each name below is an index into it. A move is chosen by
adding up weights times features, and the comment beside each weight names its feature.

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
TRUMP_BASE: Final = _weight(1.0, 2.33, 1.9, 1.96)  # any trump
TRUMP_PLENTY: Final = _weight(1.5, 0.75, 0.75, 0.97)  # the share of the hand that is trumps
TRUMP_TOP: Final = _weight(1.5, 17.17, 17.8, 16.86)  # how near it is to the best left
TRUMP_TOP_LATE: Final = _weight(6.0, 24.89, 28.59, 37.68)  # the same, as the hand shrinks
TRUMP_STEP: Final = _weight(0.08, 0.09, 0.05, 0.11)  # its step
TRUMP_SET: Final = _weight(0.8, 3.88, 3.61, 3.02)  # being in a set
TRUMP_POINT: Final = _weight(0.12, 0.36, 0.42, 0.36)  # its points
SIDE_SHORT: Final = _weight(1.0, -6.83, -7.67, -7.78)  # a short suit, with trumps to ruff it
SIDE_TOP: Final = _weight(1.3, 3.91, 3.26, 4.19)  # how near it is to the best left
SIDE_STEP: Final = _weight(0.06, 0.11, 0.16, 0.15)  # its step
SIDE_SET: Final = _weight(0.7, 3.7, 3.89, 4.03)  # being in a set
SIDE_POINT: Final = _weight(0.12, 0.29, 0.35, 0.19)  # its points
SIDE_RUFFED: Final = _weight(0.2, 0.81, 0.73, 0.59)  # scales those if a rival is void
FADING: Final = _weight(0.15, 1.16, 1.14, 1.5)  # what each unseen higher card takes off
SET_HEIGHT: Final = _weight(0.5, 2.04, 1.07, 1.16)  # a high set over a low one
SET_WIDTH: Final = _weight(0.4, 0.0, 0.93, 0.81)  # a triple or a quad over a pair

# Chances.
BANKER_VOID: Final = _weight(0.04, 0.05, 0.02, 0.05)  # that the banker buried a whole suit
THROW_RUFFED: Final = _weight(0.12, 0.88, 0.8, 0.84)  # that a ruff fits a whole throw
LAST_BEATS: Final = _weight(0.08, 0.81, 0.84, 0.81)  # that the last seat wins if it can
PARTNER_RETAKES: Final = _weight(0.15, 0.6, 0.47, 0.38)  # that partner wins a trick back
PARTNER_TAKES: Final = _weight(0.12, 0.88, 0.96, 0.82)  # that partner wins if able
THIRD_RAISES: Final = _weight(0.15, 0.27, 0.44, 0.54)  # that a rival gets above partner first

# What a trick is worth besides the points in it.
TO_COME: Final = _weight(1.3, 8.84, 8.72, 9.53)  # each card still to be played
OUR_LEAD: Final = _weight(1.5, 6.41, 6.6, 6.55)  # our side's having the lead
OUR_LEAD_LATE: Final = _weight(8.0, 3.15, 1.18, 26.17)  # the same, as the hand shrinks
MY_LEAD: Final = _weight(1.2, -0.97, -0.03, -0.1)  # this seat's having it
MY_LEAD_WITH_WINNERS: Final = _weight(1.5, 2.8, 2.03, 4.71)  # with winners to cash

# Leading.
LEAD_RESCUED: Final = _weight(0.15, 0.53, 0.55, 0.34)  # that partner saves a beaten lead
LEAD_POINTS: Final = _weight(0.2, 0.88, 0.88, 0.91)  # points led
LEAD_HOLDS: Final = _weight(2.5, 8.03, 11.82, 10.5)  # keeping the lead
LEAD_OURS: Final = _weight(2.0, 9.69, 11.06, 11.13)  # each card, if our side wins
LEAD_SURE: Final = _weight(1.5, 6.67, 8.82, 7.87)  # each card, if it is nearly certain
LEAD_CARD: Final = _weight(1.0, 1.02, 0.67, 0.98)  # each card
LEAD_THROW: Final = _weight(2.0, -1.15, -4.35, -3.86)  # being a throw
LEAD_TRUMP_SPENT: Final = _weight(0.15, 1.58, 1.65, 1.29)  # the worth of trumps led
LEAD_TRUMP_WASTED: Final = _weight(0.2, -0.29, -0.12, -0.19)  # more, if they lose
LEAD_SIDE_SPENT: Final = _weight(0.25, 0.19, 0.08, 0.23)  # the worth of other cards led
LEAD_SIDE_WASTED: Final = _weight(0.3, 0.93, 1.04, 0.74)  # more, if they lose
LEAD_TO_EMPTY: Final = _weight(2.0, 7.07, 9.19, 6.51)  # nearing a void, with trumps
LEAD_LONG: Final = _weight(2.0, 4.62, 1.37, 1.92)  # many of the suit unseen
LEAD_TO_SECOND_VOID: Final = _weight(2.5, -2.1, -0.55, -2.28)  # the next seat is void
LEAD_TO_LAST_VOID: Final = _weight(2.5, -18.49, -17.79, -13.53)  # the last seat is void
LEAD_TO_PARTNERS_VOID: Final = _weight(3.0, 13.36, 13.99, 16.81)  # partner can ruff

# Leading trumps.
DRAW_AS_BANKER: Final = _weight(2.0, 3.85, 3.3, 1.74)
DRAW_AS_PARTNER: Final = _weight(2.0, 7.13, 7.47, 5.61)  # the banker's
DRAW_AS_ATTACKER: Final = _weight(2.0, -3.6, -3.59, 4.96)
DRAW_WITH_SURPLUS: Final = _weight(7.0, 28.81, 34.98, 28.14)  # more than a fair share
DRAW_LATE: Final = _weight(8.0, -6.8, 1.03, -8.89)  # as the hand shrinks
DRAW_WITH_SETS: Final = _weight(1.5, 8.51, 9.21, 7.34)  # each card past the first

# What a card is worth keeping out of the kitty.
BURY_LENGTH: Final = _weight(0.4, 2.68, 2.27, 2.0)  # each low card left in its suit
BURY_STEP: Final = _weight(0.15, 0.52, 0.43, 0.5)  # its step
BURY_ACE: Final = _weight(5.0, 29.15, 27.1, 26.82)  # being the top of its suit
BURY_POINT: Final = _weight(0.25, 0.21, 0.33, 0.64)  # its points
BURY_POINT_CONTROL: Final = _weight(2.0, -18.83, -19.15, -15.42)  # the same, by trump strength
BURY_SET: Final = _weight(2.0, 6.62, 3.8, 5.48)  # being in a set
BURY_SET_STEP: Final = _weight(0.25, 0.63, 0.44, 0.13)  # a high set
BURY_TRACTOR: Final = _weight(5.0, 12.29, 18.9, 24.22)  # being in a tractor
