"""Time that does not count: a clock stands still for it, and then goes on from where it was."""

from collections.abc import Iterable
from typing import NamedTuple

from games.tables.engine.events import StoodStill
from games.tables.engine.state import TableState


class Span(NamedTuple):
    from_ms: int
    until_ms: int


def covered_ms(spans: Iterable[Span], from_ms: int, until_ms: int) -> int:
    """Return how much of this time lies within any of the spans, which may overlap."""
    total = 0
    for span in sorted(each for each in spans if each.until_ms > from_ms):
        start, end = max(span.from_ms, from_ms), min(span.until_ms, until_ms)
        if end > start:
            total, from_ms = total + end - start, end
    return total


def stand_still(state: TableState, spans: Iterable[Span], now_ms: int) -> StoodStill | None:
    """Return the event that takes these spans out of the present wait, if they touch it."""
    lost_ms = covered_ms(spans, max(state.clock_began_ms, state.stood_until_ms), now_ms)
    return StoodStill(lost_ms) if lost_ms else None
