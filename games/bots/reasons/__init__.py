"""Why one move is better than another: a fact of the position that the seat could know."""

from collections.abc import Iterable

from games.bots.reasons.claims import Claim, Why
from games.bots.reasons.opening import reasons_to_bury, reasons_to_declare
from games.bots.reasons.playing import reasons_to_follow, reasons_to_lead
from games.bots.reasons.position import Position
from games.rules.cards import Cards
from games.rules.state import Phase
from games.rules.views import SeatView

__all__ = ["Claim", "Why", "reason_for"]


def reason_for(view: SeatView, better: Cards, others: Iterable[Cards]) -> Why | None:
    """Return the weightiest fact that favours the move over one of the others, if any does."""
    reasons = {
        Phase.DEALING: reasons_to_declare,
        Phase.EXCHANGING: reasons_to_declare,
        Phase.BURYING: reasons_to_bury,
        Phase.PLAYING: reasons_to_follow if view.plays else reasons_to_lead,
    }[view.phase]
    at = Position(view)
    found = (why for other in others for why in reasons(at, better, other))
    return min(found, key=lambda why: list(Claim).index(why.claim), default=None)
