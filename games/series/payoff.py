"""What a result or an escape is worth in rating and coins, under a series' terms."""

from enum import StrEnum

from msgspec import Struct

from economy.stakes import escape_coins, payout_coins
from games.rules.events import Scored
from games.rules.results.escapes import penalty_between_rounds, penalty_during_round
from games.rules.results.series import Progress
from games.series.terms import Terms


class Payoff(Struct, frozen=True):
    rating: int = 0
    coins: int = 0

    def __bool__(self) -> bool:
        return bool(self.rating or self.coins)

    def __add__(self, other: "Payoff") -> "Payoff":
        return Payoff(self.rating + other.rating, self.coins + other.coins)

    def __sub__(self, other: "Payoff") -> "Payoff":
        return Payoff(self.rating - other.rating, self.coins - other.coins)

    def __neg__(self) -> "Payoff":
        return Payoff(-self.rating, -self.coins)

    def exceeds(self, other: "Payoff") -> bool:
        return self.rating > other.rating or self.coins > other.coins


class Ending(StrEnum):
    """Why a series stopped short of its plan. The values are stored, and public."""

    ESCAPE = "escape"
    LEFT = "left"
    """Someone left, at no cost."""
    BROKE = "broke"
    ABSENT = "absent"
    VOID = "void"
    FORFEIT = "forfeit"
    """A pair did not come to its match, or was withdrawn from it."""
    STOPPED = "stopped"
    """The host of a private table ended it, between two rounds."""
    RESEATED = "reseated"
    """A seat was added or taken away in Finding Friends, and a new series carried the levels on."""
    TIME = "time"
    """A match's time ran out, and its last round was played to the end."""


def kitty_bonus(terms: Terms, score: Scored) -> int:
    has_bonus = terms.kitty_bonus and score.kitty_points > 0
    return score.outcome.bonus(score.kitty_multiplier if has_bonus else None)


def payoff_of(terms: Terms, k: int, score: Scored) -> Payoff:
    """What each winner gains and each loser loses."""
    coins = payout_coins(terms.stake, k, kitty_bonus(terms, score))
    return Payoff(score.outcome.rating(k) if terms.rated else 0, coins)


def cost_during_round(terms: Terms, k: int) -> Payoff:
    return Payoff(penalty_during_round(k) if terms.rated else 0, escape_coins(terms.stake, k))


def cost_between_rounds(terms: Terms, progress: Progress) -> Payoff:
    return Payoff(penalty_between_rounds(terms.plan, progress, terms.house) if terms.rated else 0)
