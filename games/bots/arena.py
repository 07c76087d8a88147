"""Two players compared on the same deals, each played twice with the sides swapped."""

from collections import deque
from collections.abc import Sequence
from hashlib import sha256
from math import sqrt
from statistics import NormalDist, fmean, stdev
from typing import Final

from games.bots.selfplay import Player, play_round
from games.rules.cards import RANKS, Decks
from games.rules.events import Shuffled
from games.rules.house import STANDARD, HouseRules
from games.rules.moves import decide_shuffle
from games.rules.seats import SEATS

MOST_LEVELS: Final = 4


def deal_of(seed: int, number: int, decks: Decks, house: HouseRules = STANDARD) -> Shuffled:
    """Make the arena's nth deal, at any level. One in five is a first round, with no banker yet."""
    digest = sha256(f"arena {seed} {number}".encode())
    level, banker = RANKS[digest.digest()[0] % len(RANKS)], (None, *SEATS)[number % 5]
    return decide_shuffle(decks, level, banker, digest.hexdigest(), house)


def play_pair(deal: Shuffled, one: Player, other: Player) -> float:
    """Play a deal from both sides, and return the first player's mean score.

    A round scores its base rating less 1, signed, and at most 4.
    """
    total = 0
    for side, players in enumerate(([one, other] * 2, [other, one] * 2)):
        ((_, last),) = deque(play_round(deal, players), maxlen=1)
        if last.score:
            levels = min(MOST_LEVELS, last.score.outcome.base_rating - 1)
            total += levels if side in last.score.winners else -levels
    return total / 2


def interval_of(scores: Sequence[float]) -> tuple[float, float]:
    """The 95% interval of the mean, by the normal approximation. It takes two scores or more."""
    half = NormalDist().inv_cdf(0.975) * stdev(scores) / sqrt(len(scores))
    return fmean(scores) - half, fmean(scores) + half
