"""Reading cards as units, and fitting cards to a lead."""

from games.bots.kernel import board as b
from games.bots.kernel.board import Board


def read_units(s: Board, counts: int, suit: int) -> int:
    """Read the suit's cards at `counts` as the engine reads a lead. Gives the number of units."""
    units = 0
    for face in range(s[b.START + suit + 1] - 1, s[b.START + suit] - 1, -1):
        width = s[counts + face]
        if width == 0:
            continue
        unit = 0 if width > 1 else units
        while unit < units and not (
            s[b.UNIT_WIDTH + unit] == width
            and s[b.STEP + s[b.UNIT_LOW + unit]] == s[b.STEP + face] + 1
        ):
            unit += 1
        if unit == units:
            units += 1
            s[b.UNIT_WIDTH + unit], s[b.UNIT_LENGTH + unit], s[b.UNIT_TOP + unit] = width, 0, face
        s[b.UNIT_LENGTH + unit] += 1
        s[b.UNIT_LOW + unit], s[b.UNIT_OF + face] = face, unit
    return units


def is_beaten(s: Board, counts: int, suit: int, unit: int) -> bool:
    """Whether the cards at `counts` hold a higher unit of this one's size."""
    width, length = s[b.UNIT_WIDTH + unit], s[b.UNIT_LENGTH + unit]
    lowest = s[b.STEP + s[b.UNIT_LOW + unit]]
    run, last = 0, -9
    for face in range(s[b.START + suit + 1] - 1, s[b.START + suit] - 1, -1):
        step = s[b.STEP + face]
        if step <= lowest:
            break
        if s[counts + face] >= width and step != last:
            run, last = run + 1 if step == last - 1 else 1, step
            if run == length:
                return True
    return False


def spread(s: Board, cards: int, count: int, suit: int) -> None:
    """Count these cards of one suit into the work area."""
    for face in range(s[b.START + suit], s[b.START + suit + 1]):
        s[b.WORK + face] = 0
    for index in range(count):
        s[b.WORK + s[cards + index]] += 1


def set_columns(s: Board, units: int) -> None:
    """Make the units that were just read the trick's shape, the main unit first."""
    s[b.COLUMNS], s[b.MAIN_WIDTH], s[b.MAIN_LENGTH], s[b.IS_THROW] = 0, 1, 1, units > 1
    for unit in range(units):
        width, length = s[b.UNIT_WIDTH + unit], s[b.UNIT_LENGTH + unit]
        s[b.UNIT_MARK + unit] = 64 * (2 * width) ** length + width * length if width > 1 else 0
    previous = 0
    for _ in range(units):
        unit = 0
        for other in range(1, units):
            if s[b.UNIT_MARK + other] > s[b.UNIT_MARK + unit]:
                unit = other
        if s[b.UNIT_MARK + unit] == 0:
            return
        width, length, first = s[b.UNIT_WIDTH + unit], s[b.UNIT_LENGTH + unit], s[b.COLUMNS]
        if first == 0:
            s[b.MAIN_WIDTH], s[b.MAIN_LENGTH] = width, length
        for column in range(first, first + length):
            s[b.COLUMN_WIDTH + column], s[b.COLUMN_LINK + column] = width, 1
        s[b.COLUMN_LINK + first] = -length if s[b.UNIT_MARK + unit] == previous else 0
        s[b.COLUMNS] += length
        previous, s[b.UNIT_MARK + unit] = s[b.UNIT_MARK + unit], 0


def fit(s: Board, suit: int, highest: int, lowest: int) -> bool:
    """Fill the columns from the work area, the first with the best face within these bounds.

    It backtracks. The faces are left in `PICK`, and taken out of the work area.
    """
    column, s[b.PICK] = 0, highest + 1
    while 0 <= column < s[b.COLUMNS]:
        width, face = s[b.COLUMN_WIDTH + column], s[b.PICK + column] - 1
        floor = s[b.START + suit] if column else lowest
        step = s[b.STEP + s[b.PICK + column - 1]] - 1 if s[b.COLUMN_LINK + column] == 1 else -2
        while face >= floor and (s[b.WORK + face] < width or -2 != step != s[b.STEP + face]):
            face -= 1
        if face < floor:
            column -= 1
            if column >= 0:
                s[b.WORK + s[b.PICK + column]] += s[b.COLUMN_WIDTH + column]
            continue
        s[b.PICK + column] = face
        s[b.WORK + face] -= width
        column += 1
        if column < s[b.COLUMNS]:
            link = s[b.COLUMN_LINK + column]
            s[b.PICK + column] = (
                s[b.PICK + column + link] + 1 if link < 0 else s[b.START + suit + 1]
            )
    return column > 0


def strength(s: Board, cards: int) -> int:
    """The step of the play's main unit, or -1 if it is a discard."""
    suit, top = s[b.SUIT + s[cards]], s[cards]
    if suit != s[b.LED] and suit != b.TRUMP:
        return -1
    for index in range(1, s[b.COUNT]):
        if s[b.SUIT + s[cards + index]] != suit:
            return -1
        top = max(top, s[cards + index])
    if s[b.COLUMNS] == 0:
        return s[b.STEP + top]
    spread(s, cards, s[b.COUNT], suit)
    return s[b.STEP + s[b.PICK]] if fit(s, suit, top, s[b.START + suit]) else -1


def would_win(s: Board, suit: int, step: int) -> bool:
    if step < 0:
        return False
    return step > s[b.BEST_STEP] if suit == s[b.BEST_SUIT] else suit == b.TRUMP
