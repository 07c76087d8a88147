"""Bury the cards that are worth least, one at a time, so that a suit once shortened is emptied."""

from games.bots.kernel import board as b
from games.bots.kernel import weights as k
from games.bots.kernel.board import Board, Weights

_ACE_STEP = 11


def choose_burial(s: Board, w: Weights) -> None:
    seat = s[b.BURIER]
    for face in range(b.FACES):
        s[b.WORK + face] = s[b.HAND + seat * b.FACES + face]
    # With strong trumps the last trick is safe, and so are points in the kitty.
    control = s[b.LENGTH + seat * b.SUITS + b.TRUMP] + 2 * s[b.WORK + b.FACES - 1]
    per_point = w[k.BURY_POINT] + w[k.BURY_POINT_CONTROL] * (control / s[b.SIZE + seat] - 0.45)
    s[b.CHOICE_COUNT] = s[b.KITTY_SIZE]
    for index in range(s[b.KITTY_SIZE]):
        chosen, least = -1, 1e9
        for suit in range(b.SUITS):
            first, last, losers = s[b.START + suit], s[b.START + suit + 1], 0
            for face in range(first, last):
                losers += s[b.WORK + face] * (s[b.STEP + face] < _ACE_STEP)
            base = 1000 if suit == b.TRUMP else w[k.BURY_LENGTH] * losers + s[b.SUIT_BIAS + suit]
            for face in range(first, last):
                if s[b.WORK + face]:
                    worth = base + per_point * s[b.POINTS + face] + _worth(s, w, face, first)
                    if worth < least:
                        chosen, least = face, worth
        s[b.CHOICE + index] = chosen
        s[b.WORK + chosen] -= 1


def _worth(s: Board, w: Weights, face: int, first: int) -> float:
    step, copies = s[b.STEP + face], s[b.WORK + face]
    worth = w[k.BURY_STEP] * step + w[k.BURY_ACE] * (step >= _ACE_STEP)
    if copies > 1:
        has_above = step < _ACE_STEP and s[b.WORK + face + 1] > 1
        is_in_tractor = has_above or (face > first and s[b.WORK + face - 1] > 1)
        worth += (w[k.BURY_SET] + w[k.BURY_SET_STEP] * step) * (copies - 1)
        worth += w[k.BURY_TRACTOR] * is_in_tractor
    return worth
