"""The times at which any web process was slow, so that every process and worker allows for them."""

from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

from django.db.models import F

from games.tables import lag
from games.tables.clock import now_ms
from games.tables.engine.standstill import Span
from games.tables.models import Lag, Pulse
from games.tables.store.pulses import BEAT_SECONDS, STALE_MS, up_since_ms

LATE_MS: Final = 1_500
"""A pulse that is this much overdue is that of a process too slow to store its own lag."""


class Uptime(NamedTuple):
    """What the database last said of the platform's health."""

    up_since_ms: int = 0
    lags: Sequence[Span] = ()


def current_uptime() -> Uptime:
    return Uptime(up_since_ms() or 0, recent())


def store(process: str, spans: Iterable[Span]) -> None:
    """Store these lags. One that has grown since it was stored keeps its row."""
    Lag.objects.bulk_create(
        [Lag(process=process, from_ms=start, until_ms=end) for start, end in dict(spans).items()],
        update_conflicts=True,
        unique_fields=["process", "from_ms"],
        update_fields=["until_ms"],
    )


def recent() -> list[Span]:
    """Return the stored lags, and those that late pulses show."""
    now, beat_ms = now_ms(), BEAT_SECONDS * 1000
    stored = Lag.objects.filter(until_ms__gt=now - lag.REMEMBERED_MS)
    late = Pulse.objects.filter(beat_at_ms__lt=now - beat_ms - LATE_MS)
    rows = stored.values_list("from_ms", "until_ms").union(
        late.values_list(F("beat_at_ms") + beat_ms, F("beat_at_ms") + STALE_MS), all=True
    )
    return [Span(*row) for row in rows]


def forget_old() -> None:
    old = Lag.objects.filter(until_ms__lte=now_ms() - lag.REMEMBERED_MS)
    if old.exists():
        old.delete()
