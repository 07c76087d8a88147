"""Putting a follow together in `TRIAL`: the cheapest, or one that tries to win."""

from games.bots.kernel import board as b
from games.bots.kernel.board import Board
from games.bots.kernel.shapes import fit


def _take_out(s: Board, first: int, last: int) -> None:
    for face in range(first, last):
        s[b.WORK + face] = s[b.HAND + s[b.TURN] * b.FACES + face]


def pay(s: Board, appetite: int) -> None:
    """Put the cheapest follow in `TRIAL`. An appetite of 1 gives most points, and -1 fewest."""
    led = s[b.LED]
    first, last = s[b.START + led], s[b.START + led + 1]
    held, taken = s[b.LENGTH + s[b.TURN] * b.SUITS + led], 0
    _take_out(s, first, last)
    if held > s[b.COUNT] and s[b.COLUMNS]:
        taken = _pay_sets(s, first, last, appetite)
    taken = _fill(s, first, last, appetite, taken, min(held, s[b.COUNT]))
    if taken < s[b.COUNT]:
        _take_out(s, 0, first)
        _take_out(s, last, b.FACES)
        _fill(s, 0, b.FACES, appetite, taken, s[b.COUNT])


def _pay_sets(s: Board, first: int, last: int, appetite: int) -> int:
    if s[b.MAIN_LENGTH] > 1 and fit(s, s[b.LED], last - 1, first):
        return _take_picks(s)
    taken = 0
    for column in range(s[b.COLUMNS]):
        room = s[b.COLUMN_WIDTH + column]
        while room > 1:
            chosen, chosen_cost = -1, 0
            for face in range(first, last):
                cost = _cost(s, face, appetite) - 100_000 * min(room, s[b.WORK + face])
                if s[b.WORK + face] > 1 and (chosen < 0 or cost < chosen_cost):
                    chosen, chosen_cost = face, cost
            if chosen < 0:
                return taken
            width = min(room, s[b.WORK + chosen])
            for _ in range(width):
                s[b.TRIAL + taken] = chosen
                taken += 1
            s[b.WORK + chosen] -= width
            room -= width
    return taken


def _take_picks(s: Board) -> int:
    taken = 0
    for column in range(s[b.COLUMNS]):
        for _ in range(s[b.COLUMN_WIDTH + column]):
            s[b.TRIAL + taken] = s[b.PICK + column]
            taken += 1
    return taken


def _fill(s: Board, first: int, last: int, appetite: int, taken: int, wanted: int) -> int:
    for index in range(taken, wanted):
        chosen, chosen_cost = -1, 0
        for face in range(first, last):
            if s[b.WORK + face] and (chosen < 0 or _cost(s, face, appetite) < chosen_cost):
                chosen, chosen_cost = face, _cost(s, face, appetite)
        s[b.TRIAL + index] = chosen
        s[b.WORK + chosen] -= 1
    return wanted


def _cost(s: Board, face: int, appetite: int) -> int:
    return s[b.KEEP + face] - 100 * appetite * s[b.POINTS + face]


def contend(s: Board, suit: int, face: int) -> bool:
    """Put in `TRIAL` a play of the lead's shape headed by this face.

    Return False if there is none.
    """
    s[b.TRIAL] = face
    if s[b.COUNT] == 1:
        return True
    first, last = s[b.START + suit], s[b.START + suit + 1]
    _take_out(s, first, last)
    if s[b.COLUMNS] == 0:
        s[b.WORK + face] -= 1
    elif not fit(s, suit, face, face):
        return False
    _fill(s, first, last, 1, max(1, _take_picks(s)), s[b.COUNT])
    return True
