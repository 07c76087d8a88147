"""Whether the platform is up. Each web process writes a pulse, which expires by itself.

These intervals measure life and are not delays, so the pace leaves them alone.
"""

from typing import Final, NamedTuple

from django.db import transaction
from django.db.models import Min, QuerySet

from games.tables.clock import now_ms
from games.tables.models import Audience, Lag, Pulse, Seat

BEAT_SECONDS: Final = 2
STALE_MS: Final = 7_000


class Beat(NamedTuple):
    up_since_ms: int
    processes: frozenset[str]


def beat(process: str, alone: bool = False) -> Beat:
    """Keep a process's pulse fresh. If none was fresh, an outage ends now."""
    with transaction.atomic():
        if alone:
            Pulse.objects.exclude(process=process).delete()
        now = now_ms()
        up_since = up_since_ms() or now
        Pulse.objects.update_or_create(
            process=process, defaults={"beat_at_ms": now, "up_since_ms": up_since}
        )
        return Beat(up_since, frozenset(fresh_pulses().values_list("process", flat=True)))


def forget_dead_processes() -> None:
    """Delete stale pulses, and note that their sockets were last seen at their last beat."""
    for pulse in Pulse.objects.filter(beat_at_ms__lt=now_ms() - STALE_MS):
        seats = Seat.objects.filter(process=pulse.process, seen_at_ms__lt=pulse.beat_at_ms)
        seats.update(seen_at_ms=pulse.beat_at_ms)
        # Its players needed about this long to find another process.
        lost = {"until_ms": pulse.beat_at_ms + STALE_MS}
        Lag.objects.get_or_create(process=pulse.process, from_ms=pulse.beat_at_ms, defaults=lost)
        Pulse.objects.filter(process=pulse.process, beat_at_ms=pulse.beat_at_ms).delete()
    Audience.objects.filter(table__closed_at__isnull=False).delete()


def up_since_ms() -> int | None:
    """When the last outage ended; None during one."""
    since: int | None = fresh_pulses().aggregate(since=Min("up_since_ms"))["since"]
    return since


def fresh_pulses() -> QuerySet[Pulse]:
    return Pulse.objects.filter(beat_at_ms__gte=now_ms() - STALE_MS)
