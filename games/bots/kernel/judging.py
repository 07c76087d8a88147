"""What cards are worth keeping, and how likely a play is to be beaten."""

from games.bots.kernel import board as b
from games.bots.kernel import weights as k
from games.bots.kernel.board import Board, Weights


def appraise(s: Board, w: Weights, seat: int, suit: int) -> None:
    """Fill in `KEEP` for the seat's cards of this suit."""
    length, size = s[b.LENGTH + seat * b.SUITS + suit], s[b.SIZE + seat]
    if length == 0:
        return
    trumps = s[b.LENGTH + seat * b.SUITS + b.TRUMP]
    if suit == b.TRUMP:
        base = w[k.TRUMP_BASE] + w[k.TRUMP_PLENTY] * trumps / size
        top = w[k.TRUMP_TOP] + w[k.TRUMP_TOP_LATE] / size
        slope, in_set, per_point = w[k.TRUMP_STEP], w[k.TRUMP_SET], w[k.TRUMP_POINT]
    else:
        is_ruffed = (
            s[b.VOID + ((seat + 1) & 3) * b.SUITS + suit]
            | s[b.VOID + ((seat + 3) & 3) * b.SUITS + suit]
        )
        live = w[k.SIDE_RUFFED] if is_ruffed else 1.0
        base = w[k.SIDE_SHORT] * (trumps > 0) / length
        top = w[k.SIDE_TOP] * live
        slope, in_set, per_point = w[k.SIDE_STEP] * live, w[k.SIDE_SET] * live, w[k.SIDE_POINT]
    above = 0
    for face in range(s[b.START + suit + 1] - 1, s[b.START + suit] - 1, -1):
        copies = s[b.HAND + seat * b.FACES + face]
        if copies:
            height = 1 / (1 + w[k.FADING] * above)
            worth = base + top * height + slope * s[b.STEP + face] + per_point * s[b.POINTS + face]
            if copies > 1:
                worth += in_set * (1 + w[k.SET_HEIGHT] * height + w[k.SET_WIDTH] * (copies - 2))
            s[b.KEEP + face] = int(100 * worth)
        above += s[b.UNSEEN + seat * b.FACES + face]


def share(s: Board, seat: int, other: int, suit: int) -> float:
    """The chance that an unseen card of the suit is the other seat's."""
    if s[b.VOID + other * b.SUITS + suit] or s[b.SIZE + other] == 0:
        return 0.0
    room = 0 if seat == s[b.BURIER] or suit == b.TRUMP else s[b.KITTY_SIZE]
    for places in range(1, 4):
        holder = (seat + places) & 3
        room += 0 if s[b.VOID + holder * b.SUITS + suit] else s[b.SIZE + holder]
    return s[b.SIZE + other] / room


def chance_of_void(s: Board, w: Weights, seat: int, other: int, suit: int) -> float:
    if suit == b.TRUMP:
        return 0.0
    missing = (1 - share(s, seat, other, suit)) ** s[b.UNSEEN_LENGTH + seat * b.SUITS + suit]
    # A banker buries to empty a suit.
    return missing + (1 - missing) * w[k.BANKER_VOID] * (other == s[b.BURIER])


def chance_of_higher(
    s: Board, seat: int, other: int, suit: int, step: int, width: int, length: int
) -> float:
    """Return the chance that the other seat holds a unit of this size above the step."""
    if width > 1 and s[b.NO_PAIR + other * b.SUITS + suit]:
        return 0.0
    each = share(s, seat, other, suit)
    cards, sets, last = 0, 0.0, 0.0
    for face in range(s[b.START + suit + 1] - 1, s[b.START + suit] - 1, -1):
        if s[b.STEP + face] + (length > 1) <= step:
            break
        unseen = s[b.UNSEEN + seat * b.FACES + face]
        cards += unseen
        if width > 1:
            held = 1.0
            for copy in range(width):
                held *= each * (unseen - copy) / (copy + 1)
            sets += held if length == 1 else held * last / (length - 1) ** 3
            last = held
    return 1 - (1 - each) ** cards if width == 1 else sets / (1 + sets * 0.7) if sets < 3 else 0.97
