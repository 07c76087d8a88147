"""Train all of `master`'s networks from nothing, and write their weights.

If it is stopped, the same command goes on from its checkpoint, and ends with the same weights.
"""

import argparse
from itertools import chain
from pathlib import Path
from typing import Final

import numpy as np
from tqdm import tqdm

from benchmarks.bots.training import descent, placing, playing
from games.bots.master.learned import networks
from games.bots.master.native import Array

STEPS_A_CHECKPOINT: Final = 100


def train(seed: int, playing_steps: int, placing_steps: int, directory: Path) -> Array:
    stages = ((playing.learn, playing_steps), (placing.learn, placing_steps))
    # Each stage's pace falls to nothing over its second half.
    steps = [(learn, min(1, 2 - 2 * at / count)) for learn, count in stages for at in range(count)]
    checkpoint = directory / f"seed-{seed}-steps-{playing_steps}-{placing_steps}.npz"
    done, n, momenta = _resume(checkpoint) if checkpoint.exists() else _begin(seed)
    for number in tqdm(range(done, len(steps)), total=len(steps), initial=done, disable=None):
        learn, pace = steps[number]
        learn(n, momenta, pace, np.random.default_rng([seed, number + 1]))
        if (number + 1) % STEPS_A_CHECKPOINT == 0:
            directory.mkdir(parents=True, exist_ok=True)
            unfinished = checkpoint.with_suffix(".part.npz")
            np.savez(unfinished, done=number + 1, n=n, momenta=momenta)
            unfinished.replace(checkpoint)
    checkpoint.unlink(missing_ok=True)
    return n


def _begin(seed: int) -> tuple[int, Array, Array]:
    n, random = networks.aligned(np.zeros(networks.ALL[-1].end)), np.random.default_rng([seed, 0])
    for matrix in chain.from_iterable(network.matrices(n) for network in networks.ALL):
        descent.randomise(matrix, random)
    return 0, n, np.zeros_like(n)


def _resume(checkpoint: Path) -> tuple[int, Array, Array]:
    with np.load(checkpoint) as saved:
        return int(saved["done"]), networks.checked(saved["n"]), saved["momenta"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.bots.training", description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--playing-steps", type=int, default=18_000)
    parser.add_argument("--placing-steps", type=int, default=360)
    parser.add_argument("--checkpoints", type=Path, default=Path("build/training"))
    parser.add_argument("--out", type=Path, default=networks.PATH)
    options = parser.parse_args()
    weights = train(options.seed, options.playing_steps, options.placing_steps, options.checkpoints)
    np.save(options.out, weights)
    print(f"With no search, the policy beats club by {playing.margin_over_club(weights):+.2f}")
