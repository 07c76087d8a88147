"""The board: one flat array of integers that holds a whole round. Code here calls it `s`.

Each name below is the index at which one field begins, so `s[TURN]` is the seat to play, and
`s[HAND + seat * FACES + face]` is how many copies of a face that seat holds.

A face is a card's index in this round's order: each suit from its lowest card up, trumps last.
A unit is a single, a set or a tractor. Its width is the copies of each face, and its length the
number of faces. Seats are 0 to 3, so `(seat + n) & 3` is n seats on, and two seats are partners
when `(one ^ other) & 1` is 0.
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
STEP: Final = _place(FACES)  # its height in its suit; some level cards share one
POINTS: Final = _place(FACES)  # 5, 10 or 0
SUIT: Final = _place(FACES)  # 0 to 3, or TRUMP
START: Final = _place(SUITS + 1)  # each suit's first face, and then FACES

BANKER: Final = _place()
BURIER: Final = _place()  # the banker, unless another seat has exchanged
COUNTS_CARDS: Final = _place()  # 1 if the kitty is multiplied by twice the main unit's cards
BAND: Final = _place()  # the points in one band of the result
KITTY_SIZE: Final = _place()
KITTY_POINTS: Final = _place()
CAPTURED: Final = _place()  # the attackers' points so far

# By seat, and then by face or by suit.
HAND: Final = _place(4 * FACES)  # copies held
UNSEEN: Final = _place(4 * FACES)  # copies that the seat has not seen
LENGTH: Final = _place(4 * SUITS)  # cards held in the suit
UNSEEN_LENGTH: Final = _place(4 * SUITS)  # cards of the suit that it has not seen
VOID: Final = _place(4 * SUITS)  # 1 once it has shown out of the suit
NO_PAIR: Final = _place(4 * SUITS)  # 1 once it has failed to follow with a pair
SIZE: Final = _place(4)  # cards in hand

# The trick under way.
TURN: Final = _place()  # the seat to play
PLAYED: Final = _place()  # how many seats have played
LED: Final = _place()  # the suit
COUNT: Final = _place()  # cards in each play
POT: Final = _place()  # points in the trick
BEST_SEAT: Final = _place()  # who is winning it, with what suit and step
BEST_SUIT: Final = _place()
BEST_STEP: Final = _place()
IS_THROW: Final = _place()
MAIN_WIDTH: Final = _place()  # of the lead's main unit
MAIN_LENGTH: Final = _place()
COLUMNS: Final = _place()  # sets in the lead; a tractor has one for each face
COLUMN_WIDTH: Final = _place(MOST_CARDS // 2)
COLUMN_LINK: Final = _place(MOST_CARDS // 2)
"""1 if it goes on with the last column's tractor; minus the length if its unit repeats the last."""

KEPT: Final = _place(0)
"""All before this is the position, and all after it is scratch."""

CHOICE_COUNT: Final = _place()
CHOICE: Final = _place(MOST_CARDS)  # the faces of the move that has been chosen
TRIAL: Final = _place(MOST_CARDS)  # the faces of a move that is being weighed
WORK: Final = _place(FACES)  # copies of each face, to take cards from
KEEP: Final = _place(FACES)
"""What keeping each card is worth, in hundredths of a point."""
PICK: Final = _place(MOST_CARDS // 2)  # the face that fills each column
UNIT_OF: Final = _place(FACES)  # by face; the other UNIT fields are by unit
UNIT_WIDTH: Final = _place(FACES)
UNIT_LENGTH: Final = _place(FACES)
UNIT_TOP: Final = _place(FACES)  # its highest face
UNIT_LOW: Final = _place(FACES)
UNIT_MARK: Final = _place(FACES)  # a flag or a sort key, as the caller needs
SUIT_BIAS: Final = _place(SUITS)  # added to the worth of a suit's cards in burying

BOARD_SIZE: Final = _place(0)
