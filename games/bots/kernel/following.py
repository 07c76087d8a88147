"""Follow with the play that stands to gain most points for the least strength spent."""

from games.bots.kernel import board as b
from games.bots.kernel import weights as k
from games.bots.kernel.board import Board, Weights
from games.bots.kernel.judging import appraise, chance_of_higher, chance_of_void
from games.bots.kernel.paying import contend, pay
from games.bots.kernel.shapes import strength, would_win


def choose_follow(s: Board, w: Weights) -> None:
    seat, led, count = s[b.TURN], s[b.LED], s[b.COUNT]
    held = s[b.LENGTH + seat * b.SUITS + led]
    for suit in range(b.SUITS):
        if suit == led or held < count:
            appraise(s, w, seat, suit)
    s[b.CHOICE_COUNT] = count
    if held == count or s[b.SIZE + seat] == count:
        pay(s, -1)
        _adopt(s)
        return
    as_it_lies = chance_of_our_trick(s, w, s[b.BEST_SEAT], s[b.BEST_SUIT], s[b.BEST_STEP])
    best = -1e9
    for appetite in range(-1, 2 if as_it_lies > 0.2 else 0, 2):
        pay(s, appetite)
        best = _consider(s, w, as_it_lies, best)
    suit = led if held else b.TRUMP
    may_win = s[b.LENGTH + seat * b.SUITS + suit] >= count and not (held and s[b.IS_THROW])
    for face in range(s[b.START + suit + 1] - 1, s[b.START + suit] - 1, -1):
        if not (may_win and would_win(s, suit, s[b.STEP + face])):
            break
        if s[b.HAND + seat * b.FACES + face] >= s[b.MAIN_WIDTH] and contend(s, suit, face):
            best = _consider(s, w, as_it_lies, best)


def _consider(s: Board, w: Weights, as_it_lies: float, best: float) -> float:
    """Adopt the trial if it is better than the best so far."""
    seat, suit, step = s[b.TURN], s[b.SUIT + s[b.TRIAL]], strength(s, b.TRIAL)
    is_winning = would_win(s, suit, step)
    chance = chance_of_our_trick(s, w, seat, suit, step) if is_winning else as_it_lies
    points, spent = s[b.POT], 0
    for index in range(s[b.COUNT]):
        points += s[b.POINTS + s[b.TRIAL + index]]
        spent += s[b.KEEP + s[b.TRIAL + index]]
    to_come = w[k.TO_COME] * s[b.COUNT] * (3 - s[b.PLAYED])
    lead = w[k.OUR_LEAD] + w[k.OUR_LEAD_LATE] / s[b.SIZE + seat]
    if is_winning:
        lead += w[k.MY_LEAD] + w[k.MY_LEAD_WITH_WINNERS] * _has_winners(s, seat)
    gain = (2 * chance - 1) * points + chance * (lead + to_come) - spent / 100
    if gain > best:
        _adopt(s)
    return max(gain, best)


def _adopt(s: Board) -> None:
    for index in range(s[b.COUNT]):
        s[b.CHOICE + index] = s[b.TRIAL + index]


def _has_winners(s: Board, seat: int) -> bool:
    """Whether the seat holds the best card left of some side suit that was not led."""
    for suit in range(b.TRUMP):
        for face in range(s[b.START + suit + 1] - 1, s[b.START + suit] - 1, -1):
            if s[b.HAND + seat * b.FACES + face] and suit != s[b.LED]:
                return True
            if s[b.UNSEEN + seat * b.FACES + face]:
                break
    return False


def chance_of_our_trick(s: Board, w: Weights, winner: int, suit: int, step: int) -> float:
    seat = s[b.TURN]
    is_ours = (winner ^ seat) & 1 == 0
    if s[b.PLAYED] == 3 or (s[b.PLAYED] == 2 and not is_ours):
        return 1.0 if is_ours else 0.0
    rival = chance_of_beating(s, w, (seat + 1) & 3, suit, step)
    if s[b.PLAYED] == 2:
        return 1 - w[k.LAST_BEATS] * rival
    partner = chance_of_beating(s, w, (seat + 2) & 3, suit, step)
    if is_ours:
        return 1 - rival * (1 - w[k.PARTNER_RETAKES] * partner)
    return partner * w[k.PARTNER_TAKES] * (1 - w[k.THIRD_RAISES] * rival)


def chance_of_beating(s: Board, w: Weights, other: int, suit: int, step: int) -> float:
    seat, led, width, length = s[b.TURN], s[b.LED], s[b.MAIN_WIDTH], s[b.MAIN_LENGTH]
    chance, void = 0.0, chance_of_void(s, w, seat, other, led)
    if suit == led and not s[b.IS_THROW]:
        chance = chance_of_higher(s, seat, other, led, step, width, length)
    if void > 0.01:
        ruff = chance_of_higher(
            s, seat, other, b.TRUMP, step if suit == b.TRUMP else -1, width, length
        )
        chance += void * ruff * (w[k.THROW_RUFFED] if s[b.IS_THROW] else 1.0)
    return min(1.0, chance)
