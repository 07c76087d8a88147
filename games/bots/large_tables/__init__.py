"""How `club` buries, calls and plays at five to eight seats. The kernel knows only four."""

from games.bots.large_tables.opening import choose_burial, choose_calls
from games.bots.large_tables.playing import choose_play
from games.bots.large_tables.weights import FITTED, Weights
from games.rules.cards import Cards
from games.rules.state import Phase
from games.rules.views import SeatView


def choose(view: SeatView, weights: Weights = FITTED) -> Cards:
    if view.phase is Phase.BURYING:
        return choose_burial(view, weights)
    return choose_calls(view) if view.phase is Phase.CALLING else choose_play(view, weights)
