"""Where each thing lies in the array.

A face is a card's index in this round's order: each suit from its lowest card up, trumps last.
"""

from typing import Final, TypeAlias

Board: TypeAlias = list[int]
Weights: TypeAlias = list[float]

FACES: Final = 54
SUITS: Final = 5
TRUMP: Final = 4
MOST_CARDS: Final = 60

_sizes: list[int] = []


def _place(size: int = 1) -> int:
    _sizes.append(size)
    return sum(_sizes) - size


# By face, and where each suit's faces begin.
STEP: Final = _place(FACES)
POINTS: Final = _place(FACES)
SUIT: Final = _place(FACES)
START: Final = _place(SUITS + 1)

BANKER: Final = _place()
BAND: Final = _place()
KITTY_SIZE: Final = _place()
KITTY_POINTS: Final = _place()
CAPTURED: Final = _place()

# By seat, and then by face or by suit.
HAND: Final = _place(4 * FACES)
UNSEEN: Final = _place(4 * FACES)
LENGTH: Final = _place(4 * SUITS)
UNSEEN_LENGTH: Final = _place(4 * SUITS)
VOID: Final = _place(4 * SUITS)
NO_PAIR: Final = _place(4 * SUITS)
SIZE: Final = _place(4)

# The trick under way.
TURN: Final = _place()
PLAYED: Final = _place()
LED: Final = _place()
COUNT: Final = _place()
POT: Final = _place()
BEST_SEAT: Final = _place()
BEST_SUIT: Final = _place()
BEST_STEP: Final = _place()
IS_THROW: Final = _place()
MAIN_WIDTH: Final = _place()
MAIN_LENGTH: Final = _place()
COLUMNS: Final = _place()
COLUMN_WIDTH: Final = _place(MOST_CARDS // 2)
COLUMN_LINK: Final = _place(MOST_CARDS // 2)
"""1 if it goes on with the last column's tractor; minus the length if its unit repeats the last."""

KEPT: Final = _place(0)
"""All before this is the position, and all after it is scratch."""

CHOICE_COUNT: Final = _place()
CHOICE: Final = _place(MOST_CARDS)
TRIAL: Final = _place(MOST_CARDS)
WORK: Final = _place(FACES)
KEEP: Final = _place(FACES)
"""What keeping each card is worth, in hundredths of a point."""
PICK: Final = _place(MOST_CARDS // 2)
UNIT_OF: Final = _place(FACES)
UNIT_WIDTH: Final = _place(FACES)
UNIT_LENGTH: Final = _place(FACES)
UNIT_TOP: Final = _place(FACES)
UNIT_LOW: Final = _place(FACES)
UNIT_MARK: Final = _place(FACES)
SUIT_BIAS: Final = _place(SUITS)

BOARD_SIZE: Final = _place(0)
