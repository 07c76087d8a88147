"""Where the networks' inputs and sums lie. Each name is an index, as in `kernel/board.py`."""

from typing import Final

from games.bots.kernel import board as b

MOST_OPTIONS: Final = b.MOST_CARDS + 5 * b.SUITS
"""One for each card at most, and five more for each suit."""
OPTION_SIZE: Final = 1 + b.MOST_CARDS

# Each count is of what the function named beside it writes.
POLICY_WIDTH: Final = 64
SUIT_FEATURES: Final = 22  # survey_suit
MOVE_FEATURES: Final = 16 + 10  # describe_option, and then a lead's or a follow's _offer
ROW_FEATURES: Final = SUIT_FEATURES + MOVE_FEATURES
LEAD_CONTEXT: Final = 25 + SUIT_FEATURES  # survey
FOLLOW_CONTEXT: Final = LEAD_CONTEXT + SUIT_FEATURES + 17  # _describe_trick

CRITIC_WIDTH: Final = 128
HOLDING_FEATURES: Final = 24  # _describe_holding
SIDE_FEATURES: Final = 4 * HOLDING_FEATURES
WHOLE_FEATURES: Final = SIDE_FEATURES + 20  # expected_score

# In `s`, after the board.
ABOVE: Final = b.BOARD_SIZE  # by face, the unseen cards that beat it
OWN_ABOVE: Final = ABOVE + b.FACES  # and the seat's own
RNG_STATE: Final = OWN_ABOVE + b.FACES  # the state of a random number generator
OPTION_COUNT: Final = RNG_STATE + 1
OPTIONS: Final = OPTION_COUNT + 1  # each is its number of cards, and then their faces
BOARD_SIZE: Final = OPTIONS + MOST_OPTIONS * OPTION_SIZE

# In `x`.
ZEROS: Final = 0
SHARED: Final = ZEROS + CRITIC_WIDTH  # the context's part of the first layer's sums
FIRST: Final = SHARED + POLICY_WIDTH
SECOND: Final = FIRST + CRITIC_WIDTH
POOL: Final = SECOND + CRITIC_WIDTH  # the side suits' codes, added up
WHOLE: Final = POOL + CRITIC_WIDTH  # trumps and the score, which the critic reads along with POOL
SIDES: Final = WHOLE + WHOLE_FEATURES
SUITS: Final = SIDES + b.TRUMP * SIDE_FEATURES  # what the seat sees of each suit
CONTEXT: Final = SUITS + b.SUITS * SUIT_FEATURES  # what is the same for every option
ROWS: Final = CONTEXT + FOLLOW_CONTEXT  # by option
LOGITS: Final = ROWS + MOST_OPTIONS * ROW_FEATURES
CHANCES: Final = LOGITS + MOST_OPTIONS
SIZE: Final = CHANCES + MOST_OPTIONS
