"""The guided first round."""

from typing import Final

from games.rules.results.series import PlannedRounds
from games.series.terms import Terms

GUIDED_TERMS: Final = Terms(2, PlannedRounds(1), clocks=None, bots="novice", guided=True)
GUIDED_SEED: Final = f"{110666:064x}"
"""Seat 0 is dealt to first, and gets an early two of spades, long spades, aces and a tractor."""
