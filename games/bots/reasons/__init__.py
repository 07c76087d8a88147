"""Why one move is better than another: a fact of the position that the seat could know."""

from collections.abc import Sequence
from typing import Final

from games.bots.reasons.claims import Claim, Why
from games.bots.reasons.opening import reasons_to_bury, reasons_to_declare
from games.bots.reasons.playing import reasons_to_follow, reasons_to_lead
from games.bots.reasons.position import Position
from games.rules.cards import Cards
from games.rules.state import Phase
from games.rules.views import SeatView

__all__ = ["Claim", "Why", "reason_for"]

_ABOUT_OPPONENTS: Final = (Claim.TRICK_IS_LOST, Claim.OPPONENT_IS_AHEAD, Claim.GOES_AHEAD)
"""These cannot be said while any of them may yet prove a friend."""


def reason_for(view: SeatView, better: Cards, others: Sequence[Cards]) -> Why | None:
    """Return the weightiest fact that favours the move over one of the others, if any does.

    A kind of fact that also favours one of the others over it explains nothing.
    """
    if view.phase is Phase.CALLING:
        return None
    reasons = {
        Phase.DEALING: reasons_to_declare,
        Phase.EXCHANGING: reasons_to_declare,
        Phase.BURYING: reasons_to_bury,
        Phase.PLAYING: reasons_to_follow if view.plays else reasons_to_lead,
    }[view.phase]
    at = Position(view)
    found = (why for other in others for why in reasons(at, better, other))
    against = {_kind(why) for other in others for why in reasons(at, other, better)}
    untrue = () if view.are_sides_known else _ABOUT_OPPONENTS
    fitting = (why for why in found if _kind(why) not in against and why.claim not in untrue)
    return min(fitting, key=lambda why: list(Claim).index(why.claim), default=None)


def _kind(why: Why) -> Claim:
    """Holding points back is one kind of advice, whatever the danger."""
    dangers = (Claim.TRICK_IS_LOST, Claim.MAY_RUFF, Claim.OPPONENT_IS_AHEAD)
    return Claim.POINTS_AT_RISK if why.claim in dangers else why.claim
