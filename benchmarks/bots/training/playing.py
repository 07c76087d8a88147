"""The policy and the critic learn together by self-play (advantage actor-critic)."""

from typing import Final

import numpy as np

from benchmarks.bots.training import descent, rounds
from benchmarks.bots.training.deals import deals
from games.bots.kernel.weights import SCALES, weights_for
from games.bots.master.learned import networks
from games.bots.master.learned import scratch as at
from games.bots.master.learned.vectors import Floats
from games.rules.cards import Decks

ROUNDS_A_STEP: Final[dict[Decks, int]] = {2: 96, 3: 24, 4: 16}
CLUB_SHARE: Final = 0.12
"""Of the seats, so that the policy does not count on a partner who thinks as it does."""
BURIAL_NOISE: Final = 2.0
"""The most by which a banker's weights stray, so that the critic meets unusual burials too."""
POLICY_DECAY: Final = 0.5
CRITIC_DECAY: Final = 0.7
"""How much a trick's error counts towards the trick before it."""
CURIOSITY: Final = 0.001
"""The levels that each move gives up to keep trying every option (a log barrier).

A bonus for entropy would not do: an option that it once makes rare is never tried again.
"""
RATES: Final = {
    networks.LEADING: 0.004,
    networks.FOLLOWING: 0.004,
    networks.SIDE_SUIT: 0.005,
    networks.CRITIC: 0.005,
}
RECORDS: Final = rounds.room_for(max(ROUNDS_A_STEP.values()))


def learn(n: Floats, momenta: Floats, pace: float, random: np.random.Generator) -> None:
    """Play some rounds with each number of decks, and take one step."""
    gradient = sum(_gradient(n, decks, random) for decks in ROUNDS_A_STEP)
    for network, rate in RATES.items():
        matrices, gradients, network_momenta = map(network.matrices, (n, gradient, momenta))
        descent.climb(matrices, gradients, network_momenta, rate * pace)


def _gradient(n: Floats, decks: Decks, random: np.random.Generator) -> Floats:
    count, w, gradient = ROUNDS_A_STEP[decks], np.array(weights_for(decks)), np.zeros_like(n)
    noise = random.normal(size=(count, len(w))) * random.uniform(0, BURIAL_NOISE, (count, 1))
    players = w + noise * SCALES, random.random((count, 4)) < CLUB_SHARE
    _, (*rows, trick_count) = rounds.play_rounds(
        deals(decks, count, random), *players, (w, n), 1.0, int(random.integers(2**31)), RECORDS
    )
    leads, follows, tricks = RECORDS
    advantages = rounds.discounted_errors(tricks, trick_count, POLICY_DECAY)
    for network, each, end in zip(
        (networks.LEADING, networks.FOLLOWING), (leads, follows), rows, strict=True
    ):
        slopes = each.choice_slopes[:end] * advantages[each.tricks[:end]]
        slopes += CURIOSITY * each.barrier_slopes[:end]
        matrices = network.matrices(n)
        layers = descent.forward(matrices, each.features[:end])
        descent.backward(matrices, layers, slopes[:, None], network.matrices(gradient))
    _criticise(n, tricks, trick_count, gradient)
    return gradient


def _criticise(n: Floats, tricks: rounds.Tricks, count: int, gradient: Floats) -> None:
    whole, sides = np.hsplit(tricks.features[:count], [at.WHOLE_FEATURES])
    sides = sides.reshape(count, -1, at.SIDE_FEATURES) * tricks.has_suit[:count, :, None]
    sides = sides.reshape(-1, at.SIDE_FEATURES)
    (encoder,), matrices = networks.SIDE_SUIT.matrices(n), networks.CRITIC.matrices(n)
    codes = np.maximum(sides @ encoder, 0).reshape(count, -1, at.CRITIC_WIDTH)
    layers = descent.forward(matrices, np.hstack([codes.sum(axis=1), whole]))
    slopes = rounds.discounted_errors(tricks, count, CRITIC_DECAY) * tricks.signs[:count]
    first = descent.backward(matrices, layers, slopes[:, None], networks.CRITIC.matrices(gradient))
    of_codes = (first @ matrices[0][: at.CRITIC_WIDTH].T)[:, None] * (codes > 0)
    networks.SIDE_SUIT.matrices(gradient)[0][:] = sides.T @ of_codes.reshape(len(sides), -1)


def margin_over_club(n: Floats, decks: Decks = 2, batches: int = 100) -> float:
    """Return the policy's score a round against `club`, on both sides of the same deals."""
    random, w, count = np.random.default_rng(1), np.array(weights_for(decks)), ROUNDS_A_STEP[decks]
    margins = []
    for _ in range(batches):
        dealt = deals(decks, count, random)
        for side, sign in ((0, 1), (1, -1)):
            players = np.tile(w, (count, 1)), np.tile(np.arange(4) % 2 != side, (count, 1))
            scores, _ = rounds.play_rounds(dealt, *players, (w, n), 8.0, 1, RECORDS)
            margins.append(sign * scores.mean())
    return float(np.mean(margins))
