"""The networks' shapes, and their weights as one array, which `benchmarks.bots.training` fits.

A network is a list of matrices, with a ReLU after each but the last. There are no biases, since one
input is always 1.
"""

from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Final, NamedTuple

import numpy as np

from games.bots.master.learned import scratch as at
from games.bots.master.learned.vectors import Floats

PATH: Final = Path(__file__).with_name("weights.npy")


class Network(NamedTuple):
    start: int
    widths: tuple[int, ...]

    @property
    def end(self) -> int:
        """It is rounded up so that the next network begins on a cache line."""
        return self.start + -(-sum(a * b for a, b in pairwise(self.widths)) // 16) * 16

    def matrices(self, n: Floats) -> list[Floats]:
        """Return views of its part of the array."""
        found, start = [], self.start
        for inputs, outputs in pairwise(self.widths):
            found.append(n[start : start + inputs * outputs].reshape(inputs, outputs))
            start += inputs * outputs
        return found


_POLICY: Final = (at.POLICY_WIDTH, at.POLICY_WIDTH, 1)
_CRITIC: Final = (at.CRITIC_WIDTH, at.CRITIC_WIDTH, 1)

LEADING: Final = Network(0, (at.LEAD_CONTEXT + at.ROW_FEATURES, *_POLICY))
FOLLOWING: Final = Network(LEADING.end, (at.FOLLOW_CONTEXT + at.ROW_FEATURES, *_POLICY))
SIDE_SUIT: Final = Network(FOLLOWING.end, (at.SIDE_FEATURES, at.CRITIC_WIDTH))
CRITIC: Final = Network(SIDE_SUIT.end, (at.CRITIC_WIDTH + at.WHOLE_FEATURES, *_CRITIC))
PLACING: Final = Network(CRITIC.end, (46, 64, 64, 5))
"""From the features in `clues.py` to the weights of their terms in `beliefs.py`."""
ALL: Final = (LEADING, FOLLOWING, SIDE_SUIT, CRITIC, PLACING)


def aligned(values: Floats) -> Floats:
    """Copy them to the start of a cache line, from where a layer reads them twice as fast."""
    room = np.empty(len(values) + 16, np.float32)
    skipped = -room.ctypes.data % 64 // room.itemsize
    copy = room[skipped : skipped + len(values)]
    copy[:] = values
    return copy


def checked(weights: Floats) -> Floats:
    """Compiled code checks no index, so it must never get weights of another size."""
    if weights.shape != (ALL[-1].end,):
        raise ValueError("these weights are for networks of other sizes; train them again")
    return aligned(weights)


@cache
def trained() -> Floats:
    return checked(np.load(PATH))
