"""Flat Monte Carlo: every candidate is played on from the same layouts, and the worse drop out."""

import gc
from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

import numpy as np

from games.bots.kernel import board as b
from games.bots.kernel.loading import board_of, faces_of
from games.bots.master.beliefs import Beliefs
from games.bots.master.candidates import candidates_for, would_startle
from games.bots.master.declaring import choose_declaration, scores_of
from games.bots.master.learned import networks
from games.bots.master.native import Array
from games.bots.master.playouts import play_outs
from games.bots.master.sampling import Sampler
from games.rules.cards import Cards
from games.rules.moves import decide_close_deal, decide_shuffle
from games.rules.seats import side_of
from games.rules.state import Phase, apply, begin
from games.rules.views import SeatView, view_of

BUDGET: Final = 7000
"""The tricks that are played out for one move."""
TRICKS: Final = 4
"""Of one playout. With fewer the critic's errors tell, and with more the playout's luck does."""
LAYOUTS_A_BATCH: Final = 16
LEAST_LAYOUTS: Final = 48
"""For a search that was cut short to be believed."""
MOST_LAYOUTS: Final = 320
LEVELS_A_LOGIT: Final = 0.003
"""What the policy's opinion of a candidate adds to its score."""
OVERRIDE_AT: Final = 0.2
STARTLE_AT: Final = 3.0
DROP_AT: Final = 1.3
"""All in standard errors of the difference between two candidates."""


class Gain(NamedTuple):
    levels: float
    error: float


def choose(
    view: SeatView, seed: int, budget: int = BUDGET, is_late: Callable[[], bool] = lambda: False
) -> Cards:
    """Search for the best move.

    The same view, seed and budget give the same move, unless the caller's deadline passes.
    """
    if view.phase in (Phase.DEALING, Phase.EXCHANGING):
        return choose_declaration(view, seed, budget)
    logits = candidates_for(view)
    candidates, priors = list(logits), LEVELS_A_LOGIT * np.c_[list(logits.values())]
    if len(candidates) == 1:
        return candidates[0]
    trial, alive = Trial(view, candidates, seed), np.arange(len(candidates))
    playouts = budget // min(TRICKS, len(view.hand))
    scores = np.empty((len(alive), 0))
    while len(alive) > 1 and playouts > 0 and scores.shape[1] < MOST_LAYOUTS and not is_late():
        scores = np.hstack([scores, trial.scores(alive, LAYOUTS_A_BATCH) + priors[alive]])
        playouts -= len(alive) * LAYOUTS_A_BATCH
        kept = _contenders(scores, playouts)
        alive, scores = alive[kept], scores[kept]
    if scores.size == 0 or (scores.shape[1] < LEAST_LAYOUTS and is_late()):
        return candidates[0]
    gains, errors = _differences(scores, 0)
    bars = [
        STARTLE_AT if would_startle(view, candidates[row], candidates[0]) else OVERRIDE_AT
        for row in alive
    ]
    return candidates[int(alive[np.argmax(gains - bars * errors)])]


def warm_up() -> None:
    """Compile the kernel, which takes a while, or load it from the cache."""
    state = begin(decide_shuffle(2, "2", 0, "00"))
    # Compiling makes millions of objects, and would spend a tenth of its time in collections.
    gc.disable()
    try:
        choose(view_of(apply(state, *decide_close_deal(state)), state.known_banker), 0, budget=100)
    finally:
        gc.enable()


def gain_of(view: SeatView, better: Cards, made: Cards, seed: int, layouts: int) -> Gain:
    if view.phase in (Phase.DEALING, Phase.EXCHANGING):
        scores = scores_of(view, [made, better], seed, layouts)
    else:
        scores = Trial(view, [made, better], seed).scores(np.arange(2), layouts)
    gains, errors = _differences(scores, 0)
    return Gain(float(gains[1]), float(errors[1]))


class Trial:
    def __init__(self, view: SeatView, candidates: Sequence[Cards], seed: int) -> None:
        faces = faces_of(view.order)
        self._board, self._decks = board_of(view), view.decks
        self._sampler = Sampler(view, seed)
        self._sampler.believe(*Beliefs(view, self._board).log_odds(networks.trained()))
        self._sign = 1 if side_of(view.seat) == side_of(view.known_banker) else -1
        self._choices = np.zeros((len(candidates), b.MOST_CARDS + 1), np.int64)
        for row, cards in zip(self._choices, candidates, strict=True):
            row[: len(cards) + 1] = len(cards), *sorted(map(faces.__getitem__, cards))

    def scores(self, rows: Array, count: int) -> Array:
        """Score these candidates for the seat's own side, on `count` fresh layouts."""
        layouts, choices = self._sampler.draw(count), self._choices[rows]
        return self._sign * play_outs(self._board, self._decks, layouts, choices, TRICKS)


def _differences(scores: Array, row: int) -> tuple[Array, Array]:
    differences = scores - scores[row]
    return differences.mean(axis=1), differences.std(axis=1) / np.sqrt(scores.shape[1] - 1)


def _contenders(scores: Array, playouts_left: int) -> Array:
    """Return which candidates stay in.

    They are the first candidate and any not clearly behind the leader, and fewer as the budget
    runs out.
    """
    gains, errors = _differences(scores, int(np.argmax(scores.mean(axis=1))))
    hope = gains + DROP_AT * errors
    affordable = max(2, playouts_left // (3 * LAYOUTS_A_BATCH))
    kept = (hope >= 0) & (np.argsort(np.argsort(-gains, kind="stable")) < affordable)
    # One that has not beaten the first on any of many layouts is seldom better.
    if scores.shape[1] >= 3 * LAYOUTS_A_BATCH:
        kept &= (scores > scores[0]).any(axis=1)
    kept[0] = True
    return kept
