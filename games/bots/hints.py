"""The moves that the hint button (提示) goes through."""

from itertools import chain, islice
from typing import Final

from games.bots.reasons import Claim, Why, reason_for
from games.rules.cards import Cards, points_in
from games.rules.state import Phase
from games.rules.tricks.legal_plays import legal_plays
from games.rules.views import SeatView

MAX_HINTS: Final = 12


def hints_for(view: SeatView, first: Cards) -> tuple[Cards, ...]:
    """Return the bot's choice and then other legal plays. It must be the seat's turn."""
    is_playing = view.phase is Phase.PLAYING
    others = legal_plays(view.order, view.hand, view.lead, view.house) if is_playing else ()
    return tuple(islice(chain([first], (play for play in others if play != first)), MAX_HINTS))


def reason_for_hint(view: SeatView, hints: tuple[Cards, ...]) -> Why | None:
    """Say why the first hint is better than the others, or than burying the kitty as it came."""
    others = {
        Phase.BURYING: [view.kitty],
        Phase.EXCHANGING: [(), *(offer.cards for offer in view.offers)],
    }.get(view.phase, hints[1:])
    why = reason_for(view, hints[0], others)
    return why if why and _is_plain(view, hints[0], why) else None


def _is_plain(view: SeatView, hint: Cards, why: Why) -> bool:
    """Whether the reason makes sense to a player who sees only this move, and not the others."""
    if why.claim is Claim.POINTS_AT_RISK:
        return bool(view.lead) and not points_in(hint)
    if why.claim is Claim.KEEPS_SET:
        suit = view.order.suit
        return bool(view.lead and why.card and suit[why.card] == suit[hint[0]])
    return True
