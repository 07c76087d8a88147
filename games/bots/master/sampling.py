"""Layouts of the hidden cards that obey all that a seat knows, as often as it believes in them."""

from typing import Final

import numpy as np

from games.bots.kernel import board as b
from games.bots.kernel.loading import counts_of, faces_of
from games.bots.master.beliefs import COPIES, LENGTHS
from games.bots.master.knowledge import HOLDERS, Knowledge
from games.bots.master.mixing import mix
from games.bots.master.native import Array
from games.rules.cards import SUITS
from games.rules.order import TRUMPS
from games.rules.views import SeatView

SWAPS_A_CARD: Final = 3
WARM_UP_LAYOUTS: Final = 8
RULED_OUT: Final = -1e9


class Sampler:
    """Draws layouts. A layout gives the copies of each face in the four hands and in the kitty."""

    def __init__(self, view: SeatView, seed: int) -> None:
        order, known = view.order, Knowledge(view)
        faces, piles = faces_of(order), known.deal_the_rest()
        self._random = np.random.default_rng(seed)
        self._layout = np.array(
            [counts_of(order, [*piles[each], *known.certain[each].elements()]) for each in HOLDERS],
            np.int64,
        )
        self._suits = np.array([(*SUITS, TRUMPS).index(order.suit[card]) for card in faces])
        self._lengths = self._layout @ np.eye(b.SUITS, dtype=np.int64)[self._suits]
        slots = [(holder, faces[card]) for holder in HOLDERS for card in piles[holder]]
        self._slots = np.array(slots, np.int64).reshape(-1, 2)
        most = np.array([[most[card] for card in faces] for most in known.most])
        self._limits = RULED_OUT * np.maximum(0, COPIES - np.maximum(most, self._layout)[..., None])
        stoppers = [
            (thrower, width, min(map(faces.__getitem__, cards)), max(map(faces.__getitem__, cards)))
            for thrower, width, cards in known.stoppers
        ]
        missing_tractors = [
            (seat, faces[low], low_copies, faces[high], high_copies)
            for seat, (low, high), (low_copies, high_copies) in known.missing_tractors
        ]
        self._stoppers = np.array(stoppers, np.int64).reshape(-1, 4)
        self._missing_tractors = np.array(missing_tractors, np.int64).reshape(-1, 5)
        self._log_odds = self._limits, np.zeros((len(HOLDERS), b.SUITS, len(LENGTHS)))
        self._is_warm = False

    def believe(self, by_copies: Array, by_length: Array) -> None:
        """Draw by these log-odds from now on, and not evenly."""
        self._log_odds = self._limits + by_copies, np.ascontiguousarray(by_length)
        self._is_warm = False

    def draw(self, count: int) -> Array:
        skipped, self._is_warm = 0 if self._is_warm else WARM_UP_LAYOUTS, True
        layouts = np.empty((skipped + count, self._layout.size), np.int64)
        draws = self._random.random(3 * len(layouts) * SWAPS_A_CARD * max(8, len(self._slots)))
        cards = self._layout, self._lengths, self._slots, self._suits
        mix(*cards, *self._log_odds, self._stoppers, self._missing_tractors, draws, layouts)
        return layouts[skipped:]
