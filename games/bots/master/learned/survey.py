"""The policy's features of a position. They read only what the seat to play could know."""

from games.bots.kernel import board as b
from games.bots.kernel.board import Board, Weights
from games.bots.kernel.judging import appraise, chance_of_void
from games.bots.master.learned import scratch as at
from games.bots.master.learned.vectors import Floats, write

# Places among a suit's features. The first three are each by other seat.
VOIDS, SHOWN_OUT, NO_PAIRS, POINTS, UNSEEN_POINTS, WINNERS, SETS, TOP_SETS = 0, 3, 6, *range(9, 14)


def survey(s: Board, w: Weights, x: Floats) -> None:
    """Describe every suit, and begin the context with the round and the hand."""
    seat, band = s[b.TURN], s[b.BAND]
    size, captured, role = s[b.SIZE + seat], s[b.CAPTURED], (seat - s[b.BANKER]) & 3
    trumps = s[b.LENGTH + seat * b.SUITS + b.TRUMP]
    points = unseen = winners = safe = sets = top_sets = ruffs = entries = shortness = 0.0
    for suit in range(b.SUITS):
        appraise(s, w, seat, suit)
        survey_suit(s, w, x, suit)
        row, length = at.SUITS + suit * at.SUIT_FEATURES, s[b.LENGTH + seat * b.SUITS + suit]
        points += x[row + POINTS]
        unseen += x[row + UNSEEN_POINTS]
        if suit != b.TRUMP and s[b.START + suit] < s[b.START + suit + 1]:
            followed = (1 - x[row + VOIDS]) * (1 - x[row + VOIDS + 2])
            winners += x[row + WINNERS]
            safe += followed * (x[row + WINNERS] + x[row + TOP_SETS])
            sets += x[row + SETS]
            top_sets += x[row + TOP_SETS]
            ruffs += length == 0
            entries += (length > 0) * x[row + VOIDS + 1] * (1 - x[row + VOIDS + 2])
            shortness += 1 / (1 + length)
    buried = s[b.KITTY_POINTS] * (seat == s[b.BURIER])
    surplus = trumps - s[b.UNSEEN_LENGTH + seat * b.SUITS + b.TRUMP] / 3
    end = write(x, at.CONTEXT, (1, role == 0, role == 1, role == 2, role == 3, band / 20 - 2.5))
    end = write(x, end, (size / 25, 2 / size, trumps / size, surplus / 4, buried / band))
    end = write(x, end, (min(captured / band, 5.0) - 1, captured == 0, captured >= 2 * band))
    end = write(x, end, (captured % band / band, points * 20 / band, unseen * 15 / band))
    end = write(x, end, (winners, safe, sets, top_sets, ruffs, entries, shortness, trumps == 0))
    copy_suit(x, end, b.TRUMP)


def copy_suit(x: Floats, to: int, suit: int) -> int:
    for index in range(at.SUIT_FEATURES):
        x[to + index] = x[at.SUITS + suit * at.SUIT_FEATURES + index]
    return to + at.SUIT_FEATURES


def survey_suit(s: Board, w: Weights, x: Floats, suit: int) -> None:
    seat = s[b.TURN]
    above = passed = own_above = unseen_sets = points = unseen_points = 0
    winners = sets = top_sets = 0
    strength = best = 0.0
    for face in range(s[b.START + suit + 1] - 1, s[b.START + suit] - 1, -1):
        copies, unseen = s[b.HAND + seat * b.FACES + face], s[b.UNSEEN + seat * b.FACES + face]
        if passed and s[b.STEP + face] != s[b.STEP + face + 1]:
            above = passed
        s[at.ABOVE + face], s[at.OWN_ABOVE + face] = above, own_above
        points += copies * s[b.POINTS + face]
        unseen_points += unseen * s[b.POINTS + face]
        winners += copies * (above == 0)
        strength += copies / (1 + above)
        best = max(best, (copies > 0) / (1 + above))
        sets += copies > 1
        top_sets += (copies > 1) * (unseen_sets == 0)
        unseen_sets += unseen > 1
        passed += unseen
        own_above += copies
    row = at.SUITS + suit * at.SUIT_FEATURES
    for index in range(3):
        other = (seat + 1 + index) & 3
        x[row + VOIDS + index] = chance_of_void(s, w, seat, other, suit)
        x[row + SHOWN_OUT + index] = s[b.VOID + other * b.SUITS + suit]
        x[row + NO_PAIRS + index] = s[b.NO_PAIR + other * b.SUITS + suit]
    end = write(x, row + POINTS, (points / 20, unseen_points / 30, winners / 3, sets / 2))
    end = write(x, end, (top_sets / 2, suit == b.TRUMP, own_above / 8, own_above == 1))
    write(x, end, (passed / 16, 4 / (4 + passed), strength / 3, best, unseen_sets / 6))
