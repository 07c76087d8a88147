"""Reviewing one seat's moves in a finished round, from what that seat knew at the time."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Final, NamedTuple

from msgspec import Struct

from games.bots import club, novice
from games.bots.reasons import Why, reason_for
from games.rules.cards import Cards
from games.rules.views import SeatView

MOST_FAULTS: Final = 3
MOST_PRAISES: Final = 1
LEAST_LEVELS: Final = 0.1
SURE_AT: Final = 2.0
"""In standard errors."""
LAYOUTS: Final = 400


class Decision(NamedTuple):
    step: int
    view: SeatView
    made: Cards
    """No cards, during the deal, means that the seat could have declared and did not."""


class Remark(Struct, frozen=True, omit_defaults=True):
    """These are stored, so add fields with defaults."""

    step: int
    made: Cards
    better: Cards
    levels: float
    """What the better move gains on the other, on average."""
    why: Why | None = None
    tempting: Cards | None = None
    """Only in praise, where `better` is what was made: the move that it was better than."""


def review(decisions: Iterable[Decision]) -> list[Remark]:
    """Remark on the costliest moves, and praise the best. Calling this imports numba."""
    remarks = [remark for each in decisions if (remark := _remark_on(each))]
    remarks.sort(key=attrgetter("levels"), reverse=True)
    faults = [each for each in remarks if each.tempting is None]
    praises = [each for each in remarks if each.tempting is not None and each.why]
    return sorted([*faults[:MOST_FAULTS], *praises[:MOST_PRAISES]], key=attrgetter("step"))


def _remark_on(decision: Decision) -> Remark | None:
    """A move is praised if the search agrees with it, and a weaker bot would have done worse."""
    from games.bots.master import search

    step, view, made = decision
    better = search.choose(view, seed=2 * step)
    others = (made, club.choose(view), novice.choose(view))
    worse = next((each for each in others if sorted(each) != sorted(better)), None)
    if worse is None:
        return None
    # On fresh layouts, since those that chose the move would flatter it.
    gain = search.gain_of(view, better, worse, 2 * step + 1, LAYOUTS)
    if gain.levels <= max(LEAST_LEVELS, SURE_AT * gain.error):
        return None
    why, is_praise = reason_for(view, better, [worse]), sorted(made) == sorted(better)
    return Remark(step, made, better, round(gain.levels, 2), why, worse if is_praise else None)
