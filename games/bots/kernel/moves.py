"""Making the chosen move."""

from games.bots.kernel import board as b
from games.bots.kernel.board import Board
from games.bots.kernel.shapes import is_beaten, read_units, set_columns, spread, strength, would_win


def cut_to_what_stands(s: Board) -> None:
    """If the chosen lead is a throw that fails, leave only its lowest beaten unit."""
    suit = s[b.SUIT + s[b.CHOICE]]
    spread(s, b.CHOICE, s[b.CHOICE_COUNT], suit)
    units, forced, forced_rank = read_units(s, b.WORK, suit), -1, 0
    for unit in range(units if units > 1 else 0):
        size = s[b.UNIT_WIDTH + unit] * s[b.UNIT_LENGTH + unit]
        rank = 64 * s[b.STEP + s[b.UNIT_LOW + unit]] + size
        for seat in range(4):
            is_lower = seat != s[b.TURN] and (forced < 0 or rank < forced_rank)
            if is_lower and is_beaten(s, b.HAND + seat * b.FACES, suit, unit):
                forced, forced_rank = unit, rank
    if forced >= 0:
        count = 0
        for index in range(s[b.CHOICE_COUNT]):
            if s[b.UNIT_OF + s[b.CHOICE + index]] == forced:
                s[b.CHOICE + count] = s[b.CHOICE + index]
                count += 1
        s[b.CHOICE_COUNT] = count


def play(s: Board) -> None:
    seat = s[b.TURN]
    show(s)
    for index in range(s[b.COUNT]):
        face = s[b.CHOICE + index]
        suit = s[b.SUIT + face]
        s[b.HAND + seat * b.FACES + face] -= 1
        s[b.LENGTH + seat * b.SUITS + suit] -= 1
        for places in range(1, 4):
            other = (seat + places) & 3
            s[b.UNSEEN + other * b.FACES + face] -= 1
            s[b.UNSEEN_LENGTH + other * b.SUITS + suit] -= 1
    s[b.SIZE + seat] -= s[b.COUNT]
    if s[b.PLAYED] == 4:
        _gather(s)


def show(s: Board) -> None:
    """Lay the chosen cards in the trick, and note what they give away."""
    seat, suit = s[b.TURN], s[b.SUIT + s[b.CHOICE]]
    if s[b.PLAYED] == 0:
        s[b.LED], s[b.COUNT], s[b.POT], s[b.BEST_SUIT], s[b.BEST_STEP] = (
            suit,
            s[b.CHOICE_COUNT],
            0,
            suit,
            -1,
        )
        spread(s, b.CHOICE, s[b.COUNT], suit)
        set_columns(s, read_units(s, b.WORK, suit))
    step = strength(s, b.CHOICE)
    if would_win(s, suit, step):
        s[b.BEST_SEAT], s[b.BEST_SUIT], s[b.BEST_STEP] = seat, suit, step
    has_pair = False
    for index in range(s[b.COUNT]):
        face = s[b.CHOICE + index]
        s[b.POT] += s[b.POINTS + face]
        has_pair |= index > 0 and face == s[b.CHOICE + index - 1]
        if s[b.SUIT + face] != s[b.LED]:
            s[b.VOID + seat * b.SUITS + s[b.LED]] = 1
    if s[b.COLUMNS] and not has_pair:
        s[b.NO_PAIR + seat * b.SUITS + s[b.LED]] = 1
    s[b.PLAYED] += 1
    s[b.TURN] = (seat + 1) & 3


def _gather(s: Board) -> None:
    winner = s[b.BEST_SEAT]
    s[b.TURN], s[b.PLAYED] = winner, 0
    if (winner ^ s[b.BANKER]) & 1:
        s[b.CAPTURED] += s[b.POT]
        if s[b.SIZE + winner] == 0:
            twice, length = 2 * s[b.MAIN_WIDTH], s[b.MAIN_LENGTH]
            multiplier = twice * length if s[b.COUNTS_CARDS] else twice**length
            s[b.CAPTURED] += s[b.KITTY_POINTS] * multiplier


def bury(s: Board) -> None:
    seat = s[b.BURIER]
    s[b.KITTY_POINTS], s[b.TURN] = 0, s[b.BANKER]
    for index in range(s[b.CHOICE_COUNT]):
        face = s[b.CHOICE + index]
        s[b.HAND + seat * b.FACES + face] -= 1
        s[b.LENGTH + seat * b.SUITS + s[b.SUIT + face]] -= 1
        s[b.KITTY_POINTS] += s[b.POINTS + face]
    s[b.SIZE + seat] -= s[b.CHOICE_COUNT]
