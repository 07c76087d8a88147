"""The network that places the hidden cards learns to make the true layout likelier than its own."""

from collections.abc import Iterator
from functools import partial
from typing import Final, NamedTuple

import numpy as np

from benchmarks.bots.training import descent
from games.bots import club, novice
from games.bots.arena import deal_of
from games.bots.kernel.loading import board_of, counts_of
from games.bots.master.beliefs import Beliefs
from games.bots.master.candidates import plays_by_policy
from games.bots.master.learned import networks
from games.bots.master.native import Array
from games.bots.master.sampling import Sampler
from games.bots.selfplay import Player, play_round
from games.rules.cards import Cards, Decks
from games.rules.state import Phase
from games.rules.views import SeatView, view_of

DEALS_SEED: Final = 0
DECKS: Final[tuple[Decks, ...]] = (2, 2, 2, 3, 4)
ROUNDS_A_STEP: Final = 20
SHARE_OF_MOVES: Final = 0.2
BATCH: Final = 24
LAYOUTS: Final = 6
PASSES: Final = 2
RATE: Final = 0.006


class Example(NamedTuple):
    beliefs: Beliefs
    sampler: Sampler
    truth: Array


def learn(n: Array, momenta: Array, pace: float, random: np.random.Generator) -> None:
    """Play some rounds through the engine, and take a step for each batch of their positions."""
    examples = [each for _ in range(ROUNDS_A_STEP) for each in examples_of_a_round(n, random)]
    gradient = np.zeros_like(n)
    matrices, gradients, momenta = map(networks.PLACING.matrices, (n, gradient, momenta))
    for _ in range(PASSES):
        for numbers in np.array_split(random.permutation(len(examples)), len(examples) // BATCH):
            batch = [examples[number] for number in numbers]
            slopes = _rows([shortfall(n, each) for each in batch])
            layers = descent.forward(matrices, _rows([each.beliefs.features for each in batch]))
            descent.backward(matrices, layers, slopes, gradients)
            descent.climb(matrices, gradients, momenta, RATE * pace)


def _rows(arrays: list[Array]) -> Array:
    return np.array(arrays, np.float32).reshape(-1, arrays[0].shape[-1])


def shortfall(n: Array, example: Example, layouts: int = LAYOUTS) -> Array:
    """Return the true layout's terms less those of sampled ones, which is the gradient."""
    beliefs, sampler, truth = example
    sampler.believe(*beliefs.log_odds(n))
    return truth - beliefs.terms(sampler.draw(layouts))


def examples_of_a_round(n: Array, random: np.random.Generator) -> Iterator[Example]:
    """Each seat has a player of its own kind, so the network cannot count on any one style."""
    kinds: list[Player] = [novice.choose, club.choose, club.choose]
    kinds += [partial(_by_policy, n, random, sharpness) for sharpness in (0.3, 1.0, 3.0)]
    deal = deal_of(DEALS_SEED, int(random.integers(2**31)), DECKS[random.integers(len(DECKS))])
    for _, state in play_round(deal, [kinds[each] for each in random.integers(len(kinds), size=4)]):
        if state.turn is not None and random.random() < SHARE_OF_MOVES:
            view = view_of(state, state.turn)
            kitty = () if state.phase is Phase.BURYING else state.kitty
            layout = np.array([counts_of(state.order, pile) for pile in (*state.hands, kitty)])
            beliefs = Beliefs(view, board_of(view))
            yield Example(
                beliefs, Sampler(view, int(random.integers(2**31))), beliefs.terms(layout)
            )


def _by_policy(n: Array, random: np.random.Generator, sharpness: float, view: SeatView) -> Cards:
    if view.phase is not Phase.PLAYING:
        return club.choose(view)
    plays = plays_by_policy(view, n)
    return max(plays, key=lambda play: sharpness * plays[play] + random.gumbel())
