"""A seeded bracket (淘汰赛), in which the top seeds have the byes and meet as late as they can."""

from collections.abc import Sequence
from typing import TypeAlias

Slots: TypeAlias = tuple[int | None, int | None]
"""The pairs' ids. None is a bye, or the place of a match that both pairs forfeited."""


def stages_for(pairs: int) -> int:
    return (pairs - 1).bit_length()


def first_stage(seeded: Sequence[int]) -> list[Slots]:
    lines = [0]
    for _ in range(stages_for(len(seeded))):
        lines = [each for seed in lines for each in (seed, 2 * len(lines) - 1 - seed)]
    return next_stage([seeded[seed] if seed < len(seeded) else None for seed in lines])


def next_stage(winners: Sequence[int | None]) -> list[Slots]:
    """From those who go on, down the bracket."""
    return list(zip(winners[::2], winners[1::2], strict=True))
