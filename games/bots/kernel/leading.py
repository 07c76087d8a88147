"""Lead a unit, or a throw that counting proves safe, whichever promises most."""

from games.bots.kernel import board as b
from games.bots.kernel import weights as k
from games.bots.kernel.board import Board, Weights
from games.bots.kernel.judging import appraise, chance_of_higher, chance_of_void
from games.bots.kernel.shapes import is_beaten, read_units


def choose_lead(s: Board, w: Weights) -> None:
    seat, best = s[b.TURN], -1e9
    for suit in range(b.SUITS):
        if s[b.LENGTH + seat * b.SUITS + suit] == 0:
            continue
        appraise(s, w, seat, suit)
        voids = (
            chance_of_void(s, w, seat, (seat + 1) & 3, suit),
            chance_of_void(s, w, seat, (seat + 2) & 3, suit),
            chance_of_void(s, w, seat, (seat + 3) & 3, suit),
        )
        units, tops, main = read_units(s, b.HAND + seat * b.FACES, suit), 0, -1
        for unit in range(units):
            is_top = not is_beaten(s, b.UNSEEN + seat * b.FACES, suit, unit)
            s[b.UNIT_MARK + unit] = is_top
            tops += is_top
            if is_top and (main < 0 or _size(s, unit) > _size(s, main)):
                main = unit
            is_middling = 0 < unit < units - 2 and not s[b.POINTS + s[b.UNIT_TOP + unit]]
            if _size(s, unit) > 1 or not is_middling:
                best = _consider(s, w, suit, unit, False, voids, best)
        if tops > 1:
            best = _consider(s, w, suit, main, True, voids, best)


def _size(s: Board, unit: int) -> int:
    return s[b.UNIT_WIDTH + unit] * s[b.UNIT_LENGTH + unit]


def _consider(
    s: Board,
    w: Weights,
    suit: int,
    main: int,
    is_throw: bool,
    voids: tuple[float, float, float],
    best: float,
) -> float:
    """Weigh leading one unit, or the marked ones as a throw, and keep it if it is the best yet."""
    seat, count, points, spent = s[b.TURN], 0, 0, 0
    low = s[b.START + suit] if is_throw else s[b.UNIT_LOW + main]
    for face in range(low, s[b.START + suit + 1] if is_throw else s[b.UNIT_TOP + main] + 1):
        copies, unit = s[b.HAND + seat * b.FACES + face], s[b.UNIT_OF + face]
        if copies and (s[b.UNIT_MARK + unit] if is_throw else unit == main):
            for _ in range(copies):
                s[b.TRIAL + count] = face
                count += 1
            points += copies * s[b.POINTS + face]
            spent += copies * s[b.KEEP + face]

    second = chance_of_beating(s, w, 1, suit, main, is_throw, voids[0])
    partner = chance_of_beating(s, w, 2, suit, main, is_throw, voids[1])
    last = chance_of_beating(s, w, 3, suit, main, is_throw, voids[2])
    holds = (1 - second) * (1 - last)
    ours = holds + (1 - holds) * partner * w[k.LEAD_RESCUED]
    gain = w[k.LEAD_POINTS] * (2 * ours - 1) * points + holds * w[k.LEAD_HOLDS]
    gain += count * (w[k.LEAD_OURS] * ours + w[k.LEAD_SURE] * holds**4 + w[k.LEAD_CARD])
    gain += _promise(s, w, suit, count, voids) + w[k.LEAD_THROW] * is_throw
    if suit == b.TRUMP:
        gain -= spent / 100 * (w[k.LEAD_TRUMP_SPENT] + w[k.LEAD_TRUMP_WASTED] * (1 - holds))
    else:
        gain -= spent / 100 * (w[k.LEAD_SIDE_SPENT] + w[k.LEAD_SIDE_WASTED] * (1 - holds))
    if count == s[b.SIZE + seat]:
        gain += 100 * holds * (1 if is_throw else ours)
    if gain > best:
        s[b.CHOICE_COUNT] = count
        for index in range(count):
            s[b.CHOICE + index] = s[b.TRIAL + index]
    return max(gain, best)


def _promise(
    s: Board, w: Weights, suit: int, count: int, voids: tuple[float, float, float]
) -> float:
    """Estimate what leading this suit does for the rest of the round."""
    seat = s[b.TURN]
    length, trumps = s[b.LENGTH + seat * b.SUITS + suit], s[b.LENGTH + seat * b.SUITS + b.TRUMP]
    if suit == b.TRUMP:
        role = (seat - s[b.BANKER]) & 3
        surplus = (trumps - s[b.UNSEEN_LENGTH + seat * b.SUITS + suit] / 3) / s[b.SIZE + seat]
        gain = (
            w[k.DRAW_AS_ATTACKER]
            if role & 1
            else w[k.DRAW_AS_PARTNER]
            if role
            else w[k.DRAW_AS_BANKER]
        )
        gain += w[k.DRAW_WITH_SURPLUS] * surplus + w[k.DRAW_LATE] / s[b.SIZE + seat]
        return gain + w[k.DRAW_WITH_SETS] * (count - 1)
    gain = w[k.LEAD_TO_EMPTY] * (trumps > 0) / (1 + length - count)
    gain += w[k.LEAD_LONG] * s[b.UNSEEN_LENGTH + seat * b.SUITS + suit] / s[b.SIZE + seat]
    gain += w[k.LEAD_TO_SECOND_VOID] * voids[0] + w[k.LEAD_TO_LAST_VOID] * voids[2]
    return gain + w[k.LEAD_TO_PARTNERS_VOID] * voids[1] * (1 - voids[2])


def chance_of_beating(
    s: Board, w: Weights, places: int, suit: int, unit: int, is_throw: bool, void: float
) -> float:
    seat, width, length = s[b.TURN], s[b.UNIT_WIDTH + unit], s[b.UNIT_LENGTH + unit]
    other, chance = (seat + places) & 3, 0.0
    if not s[b.UNIT_MARK + unit]:
        chance = chance_of_higher(
            s, seat, other, suit, s[b.STEP + s[b.UNIT_TOP + unit]], width, length
        )
    if void > 0.01:
        ruff = chance_of_higher(s, seat, other, b.TRUMP, -1, width, length)
        chance += void * ruff * (w[k.THROW_RUFFED] if is_throw else 1.0)
    return min(1.0, chance)
