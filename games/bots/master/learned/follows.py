"""The follows that the policy weighs."""

from typing import Final

from games.bots.kernel import board as b
from games.bots.kernel.board import Board, Weights
from games.bots.kernel.following import chance_of_our_trick
from games.bots.kernel.paying import contend, pay
from games.bots.kernel.shapes import strength, would_win
from games.bots.master.learned import scratch as at
from games.bots.master.learned.options import add_option, describe_option
from games.bots.master.learned.survey import copy_suit
from games.bots.master.learned.vectors import Floats, write

DISCOUNT: Final = 100_000
"""Taken off what a suit's cards are worth keeping, so that they are discarded first."""


def list_follows(s: Board, w: Weights, x: Floats) -> None:
    """List the cheapest follows with fewest and most points, by suit, and every try at winning."""
    seat, led, count = s[b.TURN], s[b.LED], s[b.COUNT]
    held = s[b.LENGTH + seat * b.SUITS + led]
    as_it_lies = chance_of_our_trick(s, w, s[b.BEST_SEAT], s[b.BEST_SUIT], s[b.BEST_STEP])
    _describe_trick(s, x, as_it_lies)
    for suit in range(b.SUITS):
        if s[b.LENGTH + seat * b.SUITS + suit] == 0 or (held >= count and suit != led):
            continue
        discount = DISCOUNT * (suit != led)
        for appetite in range(-1, 2 if count > 1 else -1):
            _revalue(s, suit, -discount)
            pay(s, appetite)
            _revalue(s, suit, discount)
            _offer(s, w, x, as_it_lies)
        may_win = suit == (led if held else b.TRUMP) and not (held and s[b.IS_THROW])
        may_win &= s[b.LENGTH + seat * b.SUITS + suit] >= count
        plain_singles = plain_sets = 0
        for face in range(s[b.START + suit], s[b.START + suit + 1]):
            copies = s[b.HAND + seat * b.FACES + face]
            if copies == 0:
                continue
            if may_win and would_win(s, suit, s[b.STEP + face]):
                is_tried = copies >= s[b.MAIN_WIDTH]
            elif count > 1 or s[b.POINTS + face]:
                is_tried = count == 1
            else:
                is_tried = plain_singles == 0 and (copies == 1 or plain_sets == 0)
                plain_singles += copies == 1
                plain_sets += copies > 1
            if is_tried and contend(s, suit, face):
                _offer(s, w, x, as_it_lies)


def _revalue(s: Board, suit: int, change: int) -> None:
    for face in range(s[b.START + suit], s[b.START + suit + 1]):
        s[b.KEEP + face] += change


def _describe_trick(s: Board, x: Floats, as_it_lies: float) -> None:
    seat, played, count, pot = s[b.TURN], s[b.PLAYED], s[b.COUNT], s[b.POT] / 20
    held, suit, above = s[b.LENGTH + seat * b.SUITS + s[b.LED]], s[b.BEST_SUIT], 0
    for face in range(s[b.START + suit], s[b.START + suit + 1]):
        above += s[b.UNSEEN + seat * b.FACES + face] * (s[b.STEP + face] > s[b.BEST_STEP])
    is_ours = (s[b.BEST_SEAT] ^ seat) & 1 == 0
    end = copy_suit(x, at.CONTEXT + at.LEAD_CONTEXT, s[b.LED])
    end = write(x, end, (played == 1, played == 2, played == 3, count / 3, count == 1))
    end = write(x, end, (s[b.MAIN_WIDTH] - 1, s[b.MAIN_LENGTH] - 1, s[b.IS_THROW], held < count))
    end = write(x, end, (held == 0, pot, pot == 0, is_ours, suit != s[b.LED], 1 / (1 + above)))
    write(x, end, (as_it_lies, as_it_lies * pot))


def _offer(s: Board, w: Weights, x: Floats, as_it_lies: float) -> None:
    seat, count, pot = s[b.TURN], s[b.COUNT], s[b.POT]
    if not add_option(s, count):
        return
    top, points = s[b.TRIAL + count - 1], 0
    for index in range(count):
        face = s[b.TRIAL + index]
        points += s[b.POINTS + face]
        if s[b.SUIT + face] != s[b.LED]:
            top = face
    suit, step = s[b.SUIT + s[b.TRIAL]], strength(s, b.TRIAL)
    wins, is_ours = would_win(s, suit, step), (s[b.BEST_SEAT] ^ seat) & 1 == 0
    chance = chance_of_our_trick(s, w, seat, suit, step) if wins else as_it_lies
    odds, gain = 2 * chance - 1, chance - as_it_lies
    end = write(x, describe_option(s, x, count, top), (wins, wins and is_ours, wins * chance))
    end = write(x, end, (chance, gain, gain * pot / 10, odds * points / 10, gain * count / 2))
    write(x, end, (wins and suit != s[b.LED], chance > 0.99))
