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
        self._failing_since_ms: int | None = None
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

    def note_failure(self) -> None:
        """A write has failed. However quickly it did, nobody can move until one succeeds."""
        self._failing_since_ms = self._failing_since_ms or now_ms()

    def note_success(self) -> None:
        if self._failing_since_ms:
            self.note(self._failing_since_ms, now_ms())
            self._failing_since_ms = None

    def spans(self) -> list[Span]:
        """Return the recent lags, and any that is still going on."""
        now = now_ms()
        with self._lock:
            oldest_ms = self._stuck_since_ms(now)
            ongoing = [Span(oldest_ms, now)] if now - oldest_ms >= NOTICEABLE_MS else []
            return [*self._spans, *ongoing]

    @property
    def stuck_ms(self) -> int:
        """How long the present wait or failure has lasted."""
        now = now_ms()
        with self._lock:
            return now - self._stuck_since_ms(now)

    def _stuck_since_ms(self, now: int) -> int:
        return min(next(iter(self._waiting_since.values()), now), self._failing_since_ms or now)

    def note_move(self, took_ms: float) -> None:
        if took_ms >= SLOW_MOVE_MS:
            self._slow_moves_at_ms.append(now_ms())

    @property
    def is_strained(self) -> bool:
        """Whether there are more moves than this process can make promptly."""
        slow = self._slow_moves_at_ms
        return len(slow) == SLOW_MOVES_IN_STRAIN and now_ms() - slow[0] < STRAIN_WINDOW_MS


meter: Final = LagMeter()
