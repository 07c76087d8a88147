"""How much likelier than chance each layout is, by a network that reads the clues.

A layout's log-odds are a sum. Each holder and face adds a term for its copies, and each holder and
suit a term for its length. The network gives the weights of those terms.
"""

from typing import Final

import numpy as np

from games.bots.kernel import board as b
from games.bots.master.clues import features_of
from games.bots.master.knowledge import HOLDERS
from games.bots.master.learned import networks
from games.bots.master.native import Array
from games.rules.views import SeatView

COPIES: Final = np.arange(6)
LENGTHS: Final = np.arange(b.MOST_CARDS + 2)
COPY_TERMS: Final = np.column_stack([COPIES, np.maximum(0, COPIES - 1)])
"""By number of copies: the cards, and those that make up a set."""


class Beliefs:
    def __init__(self, view: SeatView, board: b.Board) -> None:
        self.features = features_of(view, board)
        self._in_suit = np.eye(b.SUITS)[board[b.SUIT : b.SUIT + b.FACES]]
        unseen = np.array(board[b.UNSEEN_LENGTH + view.seat * b.SUITS :][: b.SUITS])
        sizes = np.array([*board[b.SIZE : b.SIZE + 4], board[b.KITTY_SIZE]])
        usual = (sizes[:, None] * unseen / max(1, unseen.sum()))[..., None]
        terms = LENGTHS == 0, LENGTHS == 1, np.abs(LENGTHS - usual) / np.sqrt(1 + usual)
        self._length_terms = np.stack(np.broadcast_arrays(*terms), axis=-1) / 4

    def log_odds(self, n: Array) -> tuple[Array, Array]:
        """Return them by holder, face and copies, and by holder, suit and length."""
        *hidden, last = networks.PLACING.matrices(n)
        # Holder by holder, the products are too small for numpy to start threads for them.
        sums = self.features
        for matrix in hidden:
            sums = np.maximum(sums @ matrix, 0)
        by_face, by_suit = np.dsplit(sums @ last, [2])
        by_length = self._length_terms @ (self._in_suit.T @ by_suit)[..., None]
        return by_face @ COPY_TERMS.T, by_length[..., 0]

    def terms(self, layouts: Array) -> Array:
        """Return what each output is multiplied by in these layouts' log-odds, on average."""
        copies = layouts.reshape(-1, len(HOLDERS), b.FACES)
        lengths = (copies @ self._in_suit).astype(int)
        by_suit = self._length_terms[np.c_[HOLDERS], np.arange(b.SUITS), lengths].mean(axis=0)
        return np.dstack([COPY_TERMS[copies].mean(axis=0), self._in_suit @ by_suit])
