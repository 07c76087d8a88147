"""A bot that plays by rules of thumb. It is the ladder's baseline, so its play must not change."""

from games.bots.novice.burying import choose_burial
from games.bots.novice.calling import choose_calls
from games.bots.novice.declaring import choose_declaration
from games.bots.novice.exchanging import choose_exchange
from games.bots.novice.following import choose_follow
from games.bots.novice.leading import choose_lead
from games.rules.cards import Cards
from games.rules.state import Phase
from games.rules.views import SeatView


def choose(view: SeatView) -> Cards:
    """Return the cards to show (none means wait or pass), to bury or to play, or the calls."""
    if view.phase is Phase.DEALING:
        return choose_declaration(view)
    if view.phase is Phase.BURYING:
        return choose_burial(view)
    if view.phase is Phase.EXCHANGING:
        return choose_exchange(view)
    if view.phase is Phase.CALLING:
        return choose_calls(view)
    return choose_follow(view) if view.plays else choose_lead(view)
