"""The list of moves that the policy chooses from, and the features that leads and follows share."""

from games.bots.kernel import board as b
from games.bots.kernel.board import Board
from games.bots.master.learned import scratch as at
from games.bots.master.learned.survey import copy_suit
from games.bots.master.learned.vectors import Floats, write


def add_option(s: Board, count: int) -> bool:
    """Sort the cards in `TRIAL` and add them. Return False if they are there already."""
    for last in range(1, count):
        face, index = s[b.TRIAL + last], last
        while index and s[b.TRIAL + index - 1] > face:
            s[b.TRIAL + index] = s[b.TRIAL + index - 1]
            index -= 1
        s[b.TRIAL + index] = face
    end = at.OPTIONS + s[at.OPTION_COUNT] * at.OPTION_SIZE
    for option in range(at.OPTIONS, end, at.OPTION_SIZE):
        same = 0
        while same < count == s[option] and s[option + 1 + same] == s[b.TRIAL + same]:
            same += 1
        if same == count:
            return False
    s[end] = count
    for index in range(count):
        s[end + 1 + index] = s[b.TRIAL + index]
    s[at.OPTION_COUNT] += 1
    return True


def describe_option(s: Board, x: Floats, count: int, top: int) -> int:
    """Begin the row of the option just added, and return where it goes on.

    `top` is the highest card of the suit that the move is about.
    """
    seat, suit = s[b.TURN], s[b.SUIT + top]
    left, low = s[b.LENGTH + seat * b.SUITS + suit], top
    points = spent = trumps = winners = broken = paired = run = 0
    heights = 0.0
    for index in range(count):
        face = s[b.TRIAL + index]
        points += s[b.POINTS + face]
        spent += s[b.KEEP + face]
        trumps += s[b.SUIT + face] == b.TRUMP
        winners += s[at.ABOVE + face] == 0
        heights += 1 / (1 + s[at.ABOVE + face])
        if s[b.SUIT + face] == suit:
            left, low = left - 1, min(low, face)
        run += 1
        if index == count - 1 or s[b.TRIAL + index + 1] != face:
            broken += run < s[b.HAND + seat * b.FACES + face]
            paired += run > 1
            run = 0
    above, unseen = s[at.ABOVE + top], s[b.UNSEEN_LENGTH + seat * b.SUITS + suit]
    end = copy_suit(x, at.ROWS + (s[at.OPTION_COUNT] - 1) * at.ROW_FEATURES, suit)
    end = write(
        x, end, (count / 3, points / 10, spent / 2000, trumps / 2, winners / 2, heights / 2)
    )
    end = write(x, end, (1 / (1 + above), above / (1 + unseen), 4 / (4 + s[at.ABOVE + low])))
    end = write(x, end, (s[b.STEP + top] / 8 - 1, 2 / (2 + s[at.OWN_ABOVE + top]), broken, paired))
    return write(x, end, (left == 0, 2 / (2 + left), 1 / (1 + s[b.SIZE + seat] - count)))
