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
    # The player sees no other move, so "points are at risk" must be plain from this one.
    is_obscure = (
        why and why.claim is Claim.POINTS_AT_RISK and (points_in(hints[0]) or not view.lead)
    )
    return None if is_obscure else why
