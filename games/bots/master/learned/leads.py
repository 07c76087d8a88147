"""The leads that the policy weighs."""

from typing import Final

from games.bots.kernel import board as b
from games.bots.kernel.board import Board
from games.bots.kernel.judging import chance_of_higher
from games.bots.kernel.shapes import is_beaten, read_units
from games.bots.master.learned import scratch as at
from games.bots.master.learned.options import add_option, describe_option
from games.bots.master.learned.survey import VOIDS
from games.bots.master.learned.vectors import Floats, write

MOST_RISK: Final = 0.6
"""A unit is thrown only if it is less likely than this to be beaten."""
UNIT, SPLIT, THROW = range(3)


def list_leads(s: Board, x: Floats, suit: int) -> None:
    """List the suit's units, one card of a set at either end of it, and up to three throws."""
    seat = s[b.TURN]
    units = read_units(s, b.HAND + seat * b.FACES, suit)
    for unit in range(units):
        is_set, is_end = s[b.UNIT_WIDTH + unit] > 1, unit == 0 or unit == units - 1
        is_middling = 1 < unit < units - 2 and not s[b.POINTS + s[b.UNIT_TOP + unit]]
        if is_set or not is_middling:
            _offer(s, x, suit, unit, UNIT, 0.0)
        if is_set and is_end:
            _offer(s, x, suit, unit, SPLIT, 0.0)
    _list_throws(s, x, suit, units)


def _list_throws(s: Board, x: Floats, suit: int, units: int) -> None:
    """Throw the units that are sure to stand; then likely sets too; and then likely singles."""
    seat, thrown, risk = s[b.TURN], 0, 0.0
    is_whole_hand = s[b.LENGTH + seat * b.SUITS + suit] == s[b.SIZE + seat]
    for unit in range(units):
        s[b.UNIT_MARK + unit] = not is_beaten(s, b.UNSEEN + seat * b.FACES, suit, unit)
        thrown += s[b.UNIT_MARK + unit]
    for daring in range(3):
        main = 0
        for unit in range(units):
            is_tried = s[b.UNIT_WIDTH + unit] > 1 if daring == 1 else daring == 2
            if is_tried and not s[b.UNIT_MARK + unit]:
                more = _risk_of(s, suit, unit)
                if more < MOST_RISK or is_whole_hand:
                    s[b.UNIT_MARK + unit], thrown, risk = 1, thrown + 1, risk + more
            if _marked_size(s, unit) > _marked_size(s, main):
                main = unit
        if thrown > 1:
            _offer(s, x, suit, main, THROW, risk)


def _marked_size(s: Board, unit: int) -> int:
    return s[b.UNIT_MARK + unit] * s[b.UNIT_WIDTH + unit] * s[b.UNIT_LENGTH + unit]


def _risk_of(s: Board, suit: int, unit: int) -> float:
    seat, step, risk = s[b.TURN], s[b.STEP + s[b.UNIT_TOP + unit]], 0.0
    width, length = s[b.UNIT_WIDTH + unit], s[b.UNIT_LENGTH + unit]
    for places in range(1, 4):
        risk += chance_of_higher(s, seat, (seat + places) & 3, suit, step, width, length)
    return risk


def _offer(s: Board, x: Floats, suit: int, main: int, kind: int, risk: float) -> None:
    """Offer the unit, its top card, or the marked units. `risk` is about that of a failed throw."""
    seat, count, points, top = s[b.TURN], 0, 0, s[b.UNIT_TOP + main]
    width, length = s[b.UNIT_WIDTH + main], s[b.UNIT_LENGTH + main]
    if kind == SPLIT:
        s[b.TRIAL], count, points, width, length = top, 1, s[b.POINTS + top], 1, 1
    else:
        for face in range(s[b.START + suit], s[b.START + suit + 1]):
            for _ in range(s[b.HAND + seat * b.FACES + face]):
                unit = s[b.UNIT_OF + face]
                if s[b.UNIT_MARK + unit] if kind == THROW else unit == main:
                    s[b.TRIAL + count] = face
                    count, points = count + 1, points + s[b.POINTS + face]
    if not add_option(s, count):
        return
    end = describe_option(s, x, count, s[b.TRIAL + count - 1])
    for places in range(1, 4):
        other, beats = (seat + places) & 3, 0.0
        void = x[at.SUITS + suit * at.SUIT_FEATURES + VOIDS + places - 1]
        if kind != THROW:
            beats = chance_of_higher(s, seat, other, suit, s[b.STEP + top], width, length)
        if void > 0.01:
            beats += void * chance_of_higher(s, seat, other, b.TRUMP, -1, width, length)
        x[end + places - 1] = min(1.0, beats)
    holds = (1 - x[end]) * (1 - x[end + 2])
    ours = holds + (1 - holds) * x[end + 1] / 2
    end = write(x, end + 3, (holds, holds * count / 2, (2 * ours - 1) * points / 10))
    write(x, end, (width - 1, length - 1, kind == THROW, 2 * min(risk, 1.5)))
