"""The coin arithmetic of a round. The freeze covers the most that a seat can lose."""

from typing import Final

MAX_MULTIPLIER: Final = 5


def freeze_coins(stake: int) -> int:
    return stake * MAX_MULTIPLIER


def payout_coins(stake: int, k: int, bonus: int = 1) -> int:
    """What each loser pays, and so what each winner gains, the sides being equal."""
    return stake * min(k * bonus, MAX_MULTIPLIER)


def escape_coins(stake: int, k: int) -> int:
    """What leaving during a round costs. It goes to the house."""
    return payout_coins(stake, k)
