"""The moves that the hint button (提示) goes through."""

from itertools import chain, islice
from typing import Final

from games.bots import novice
from games.rules.cards import Cards
from games.rules.plays import legal_plays
from games.rules.state import Phase
from games.rules.views import SeatView

MAX_HINTS: Final = 12


def hints_for(view: SeatView) -> tuple[Cards, ...]:
    """The bot's own choice, then other legal plays. It must be the seat's turn."""
    others = (
        legal_plays(view.order, view.hand, view.lead, view.house)
        if view.phase is Phase.PLAYING
        else ()
    )
    first = novice.choose(view)
    return tuple(islice(chain([first], (play for play in others if play != first)), MAX_HINTS))
