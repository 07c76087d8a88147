"""Gradient descent for networks that are a few matrices each."""

from typing import Final

import numpy as np

from games.bots.master.learned.vectors import Floats

MOMENTUM: Final = 0.9
DECAY: Final = 0.01


def randomise(matrix: Floats, random: np.random.Generator) -> None:
    """A last layer, which has few outputs, begins near 0."""
    inputs, outputs = matrix.shape
    matrix[:] = random.normal(0, (0.01 if outputs < 16 else 1) / np.sqrt(inputs), matrix.shape)


def forward(matrices: list[Floats], inputs: Floats) -> list[Floats]:
    """Return each layer's inputs. The last layer's sums are left to a caller who needs them."""
    layers = [inputs]
    for matrix in matrices[:-1]:
        sums = layers[-1] @ matrix
        layers.append(np.maximum(sums, 0, out=sums))
    return layers


def backward(
    matrices: list[Floats], layers: list[Floats], slopes: Floats, gradients: list[Floats]
) -> Floats:
    """Fill in the gradients, given the slopes by the outputs. Return those by the first sums."""
    for index in reversed(range(len(matrices))):
        gradients[index][:] = layers[index].T @ slopes
        if index:
            slopes = np.dot(slopes, matrices[index].T)
            slopes *= layers[index] > 0
    return slopes


def climb(
    matrices: list[Floats], gradients: list[Floats], momenta: list[Floats], rate: float
) -> None:
    """Take a step by Muon (Jordan and others, 2024): momentum, made nearly orthogonal."""
    for matrix, gradient, momentum in zip(matrices, gradients, momenta, strict=True):
        momentum *= MOMENTUM
        momentum += gradient
        step = gradient + MOMENTUM * momentum
        step /= np.linalg.norm(step) + 1e-12
        for _ in range(5 if min(step.shape) > 1 else 0):
            square = step.T @ step
            step = 3.4445 * step + step @ (2.0315 * square @ square - 4.775 * square)
        matrix *= 1 - rate * DECAY
        matrix += rate * step
