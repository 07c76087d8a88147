"""This process's own slowness, as players at its tables feel it."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Final

from games.tables.clock import now_ms
from games.tables.engine.standstill import Span

NOTICEABLE_MS: Final = 500
"""A wait of this length or more counts as lag, all of it."""
REMEMBERED_MS: Final = 15 * 60_000
"""Longer than any clock that costs a player something."""
SLOW_MOVE_MS: Final = 250
SLOW_MOVES_IN_STRAIN: Final = 100
STRAIN_WINDOW_MS: Final = 5_000


class LagMeter:
    """The event loop writes to it, and any thread may read it."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._spans: deque[Span] = deque()
        self._waiting_since: dict[object, int] = {}
        self._slow_moves_at_ms: deque[int] = deque(maxlen=SLOW_MOVES_IN_STRAIN)

    @contextmanager
    def waiting(self) -> Iterator[None]:
        """Time a block for which a player waits."""
        key, started_ms = object(), now_ms()
        with self._lock:
            self._waiting_since[key] = started_ms
        try:
            yield
        finally:
            self.note(started_ms, now_ms())
            with self._lock:
                del self._waiting_since[key]

    def note(self, from_ms: int, until_ms: int) -> None:
        """Remember a wait that has just ended, if it was long enough to notice."""
        if until_ms - from_ms < NOTICEABLE_MS:
            return
        with self._lock:
            while self._spans and self._spans[-1].until_ms >= from_ms:
                from_ms = min(from_ms, self._spans.pop().from_ms)
            self._spans.append(Span(from_ms, until_ms))
            while self._spans[0].until_ms < until_ms - REMEMBERED_MS:
                self._spans.popleft()

    def spans(self) -> list[Span]:
        """Return the recent lags, and any that is still going on."""
        now = now_ms()
        with self._lock:
            oldest_ms = next(iter(self._waiting_since.values()), now)
            ongoing = [Span(oldest_ms, now)] if now - oldest_ms >= NOTICEABLE_MS else []
            return [*self._spans, *ongoing]

    def note_move(self, took_ms: float) -> None:
        if took_ms >= SLOW_MOVE_MS:
            self._slow_moves_at_ms.append(now_ms())

    @property
    def is_strained(self) -> bool:
        """Whether there are more moves than this process can make promptly."""
        slow = self._slow_moves_at_ms
        return len(slow) == SLOW_MOVES_IN_STRAIN and now_ms() - slow[0] < STRAIN_WINDOW_MS


meter: Final = LagMeter()
