"""Layouts of the hidden cards that obey all that a seat knows."""

from typing import Final

import numpy as np

from games.bots.kernel.loading import counts_of, faces_of
from games.bots.master import compiled
from games.bots.master.compiled import Array
from games.bots.master.knowledge import HOLDERS, Knowledge
from games.rules.cards import POINTS, Card
from games.rules.order import PLAIN_STEPS, TRUMPS, Order
from games.rules.state import Phase
from games.rules.views import SeatView

SWAPS_A_CARD: Final = 3
WARM_UP_LAYOUTS: Final = 6


class Sampler:
    """Draws layouts. A layout gives the copies of each face in the four hands and in the kitty."""

    def __init__(self, view: SeatView, seed: int) -> None:
        order, known = view.order, Knowledge(view)
        faces, piles = faces_of(order), known.deal_the_rest()
        self._random = np.random.default_rng(seed)
        self._layout = np.array(
            [counts_of(order, [*piles[each], *known.certain[each].elements()]) for each in HOLDERS],
            np.int64,
        ).ravel()
        slots = [(holder, faces[card]) for holder in HOLDERS for card in piles[holder]]
        self._slots = np.array(slots, np.int64).reshape(-1, 2)
        self._most = np.array([most[card] for most in known.most for card in faces], np.int64)
        is_buried = view.phase in (Phase.EXCHANGING, Phase.PLAYING)
        self._appeal = np.array([_appeal(order, card) if is_buried else 1.0 for card in faces])
        stoppers = [
            (
                thrower,
                width,
                min(map(faces.__getitem__, cards)),
                max(map(faces.__getitem__, cards)) + 1,
            )
            for thrower, width, cards in known.stoppers
        ]
        self._stoppers = np.array(stoppers, np.int64).reshape(-1, 4)
        self.draw(WARM_UP_LAYOUTS)

    def draw(self, count: int) -> Array:
        draws = self._random.random(3 * count * SWAPS_A_CARD * max(8, len(self._slots)))
        return compiled.mix(
            self._layout, self._slots, self._most, self._appeal, self._stoppers, draws, count
        )


def _appeal(order: Order, card: Card) -> float:
    """Return how likely a banker is to bury the card: seldom a trump or an ace, and less often
    points.
    """
    if order.suit[card] == TRUMPS:
        return 0.01
    return 0.05 if order.step[card] == PLAIN_STEPS - 1 else 0.6 if POINTS[card] else 1.0
