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
from games.rules.seats import side_of
from games.rules.variants import STANDARD_GAME, Variant

MOST_LEVELS: Final = 4


def deal_of(
    seed: int,
    number: int,
    decks: Decks,
    house: HouseRules = STANDARD,
    variant: Variant = STANDARD_GAME,
) -> Shuffled:
    """Make the arena's nth deal, at any level. The bank goes round, with a turn for no banker."""
    digest, bankers = sha256(f"arena {seed} {number}".encode()), (None, *variant.every_seat)
    level, banker = RANKS[digest.digest()[0] % len(RANKS)], bankers[number % len(bankers)]
    return decide_shuffle(decks, level, banker, digest.hexdigest(), house, variant)


def play_pair(deal: Shuffled, one: Player, other: Player) -> float:
    """Play a deal with the first player in the even seats and then the odd, and return its score.

    A seat scores the round's base rating less 1, signed, and at most 4. The other player's seats
    count against the first, and the result is the mean over seats and both rounds.
    """
    total, seats = 0, deal.variant.every_seat
    for side in (0, 1):
        players = [one if side_of(seat) == side else other for seat in seats]
        ((_, last),) = deque(play_round(deal, players), maxlen=1)
        if score := last.score:
            levels = min(MOST_LEVELS, score.outcome.base_rating - 1)
            total += sum(
                levels if (seat in score.winners) == (side_of(seat) == side) else -levels
                for seat in seats
            )
    return total / len(seats) / 2


def interval_of(scores: Sequence[float]) -> tuple[float, float]:
    """The 95% interval of the mean, by the normal approximation. It takes two scores or more."""
    half = NormalDist().inv_cdf(0.975) * stdev(scores) / sqrt(len(scores))
    return fmean(scores) - half, fmean(scores) + half
