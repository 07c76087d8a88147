"""Line charts, worked out here and drawn as SVG by `parts/chart.html`."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Final, NamedTuple

WIDTH, HEIGHT = 100, 100
"""The drawing stretches to its box, so these are shares of it."""
MARKS: Final = 4


class Chart(NamedTuple):
    lines: list[str]
    """Each an SVG `points`."""
    marks: list[str]
    """The axis, from the top down in equal steps."""
    times: Sequence[datetime] = ()
    """Of the first value and the last."""


def chart_of(
    lines: Sequence[Sequence[int]], label: Callable[[int], str] = "{:,}".format
) -> Chart | None:
    """Scale the lines to one chart. Return None until there are two values to join."""
    if len(lines[0]) < 2:
        return None
    low, high = min(map(min, lines)), max(map(max, lines))
    step = _round_step(high - low)
    bottom, top = low // step * step, max(-(-high // step) * step, low // step * step + step)

    def points(values: Sequence[int]) -> str:
        return " ".join(
            f"{WIDTH * at / (len(values) - 1):.1f},{HEIGHT * (top - value) / (top - bottom):.1f}"
            for at, value in enumerate(values)
        )

    return Chart(list(map(points, lines)), [label(mark) for mark in range(top, bottom - 1, -step)])


def dated_chart(values: Sequence[tuple[datetime, int]]) -> Chart | None:
    """The values are evenly spaced, so a pause in play leaves no flat stretch."""
    chart = chart_of([[value for _at, value in values]])
    return chart and chart._replace(times=[values[0][0], values[-1][0]])


def _round_step(spread: int) -> int:
    steps = (digit * 10**power for power in range(20) for digit in (1, 2, 5))
    return int(next(step for step in steps if step * MARKS >= spread))
