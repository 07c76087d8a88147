"""Who is connected, and whether the platform itself is up.

Both come from pulses and expire by themselves, since a process that dies says no goodbye. These
intervals measure life and are not delays, so the pace leaves them alone.
"""

from collections.abc import Collection, Mapping
from typing import Final, NamedTuple

from django.db import transaction
from django.db.models import Exists, F, Min, OuterRef, Q, QuerySet

from common.db.sql import placeholders, row_count_of, rows_of
from games.tables.clock import now_ms
from games.tables.engine.delays import ARRIVAL_MS, PLACE_KEPT_MS
from games.tables.engine.standstill import Span, covered_ms
from games.tables.engine.state import Stage
from games.tables.models import Audience, Entry, Lag, Place, Pulse, Seat, Table

BEAT_SECONDS: Final = 2
STALE_MS: Final = 7_000
RENEW_EVERY_MS: Final = 10_000
IDLE_MS: Final = 120_000
"""Where nothing has happened for this long, the people are not worth waiting for."""

_SEAT: Final = "SELECT table_id, socket_id FROM tables_seat WHERE user_id = %s"
_CHANGE_ROSTER: Final = "UPDATE tables_table SET roster_rev = roster_rev + 1 WHERE id = %s"
_CONNECT: Final = """
    UPDATE tables_seat SET socket_id = %s, process = %s, seen_at_ms = %s
    WHERE table_id = %s AND user_id = %s"""
_DISCONNECT: Final = """
    UPDATE tables_seat SET socket_id = '', process = '', seen_at_ms = %s
    WHERE user_id = %s AND socket_id = %s"""
_HEADS: Final = "SELECT id, seq, roster_rev FROM tables_table WHERE id IN ({})"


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
        return Beat(up_since, frozenset(_fresh_pulses().values_list("process", flat=True)))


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
    since: int | None = _fresh_pulses().aggregate(since=Min("up_since_ms"))["since"]
    return since


def connect(table_id: int, user_id: int, socket_id: str, process: str) -> bool:
    """Make this the seat's one socket. False if the user has no seat at the table."""
    if not any(each == table_id for each, _socket_id in rows_of(_SEAT, user_id)):
        return False
    with transaction.atomic():
        row_count_of(_CHANGE_ROSTER, table_id)
        return bool(row_count_of(_CONNECT, socket_id, process, now_ms(), table_id, user_id))


def disconnect(user_id: int, socket_id: str) -> int | None:
    """Note that the socket has gone. Return its table's id, if it was still the seat's socket."""
    table_id = next((pk for pk, each in rows_of(_SEAT, user_id) if each == socket_id), None)
    if table_id is None:
        return None
    with transaction.atomic():
        row_count_of(_CHANGE_ROSTER, table_id)
        has_gone = row_count_of(_DISCONNECT, now_ms(), user_id, socket_id)
    return int(table_id) if has_gone else None


def away_ms(user_id: int, at_ms: int) -> int | None:
    """Return how long the user has been away, or None if connected. An outage does not count."""
    last_beat = Pulse.objects.filter(process=OuterRef("process")).values("beat_at_ms")
    seat = Seat.objects.filter(~_has_fresh_pulse(), user_id=user_id).annotate(beat=last_beat)
    signs = seat.values_list("seen_at_ms", "beat").first()
    return None if signs is None else max(0, at_ms - max(filter(None, (*signs, up_since_ms()))))


def tables_with_absentees() -> list[int]:
    """The rooms' tables at which someone has gone while waiting for the first deal."""
    gone = Seat.objects.filter(~_has_fresh_pulse(), seen_at_ms__lte=now_ms() - ARRIVAL_MS)
    waiting = gone.filter(table__room__isnull=False, table__stage=Stage.GATHERING)
    return list(waiting.values_list("table_id", flat=True).distinct())


def renew_wait(user_id: int) -> None:
    """Note a sign of life from someone who waits for four people, and is on another page."""
    now = now_ms()
    for model in (Seat, Place):
        waits = model.objects.filter(
            user_id=user_id,
            table__stage=Stage.GATHERING,
            table__room__bots="",
            seen_at_ms__lt=now - RENEW_EVERY_MS,
        )
        if waits.exists():
            waits.update(seen_at_ms=now)


def renew_seat(user_id: int) -> None:
    """Note a sign of life from someone who sees to their table from another page."""
    Seat.objects.filter(user_id=user_id).update(seen_at_ms=now_ms())


def lapsed_places(lags: Collection[Span]) -> list[tuple[int, int]]:
    """Return the table and the user of each place that no page has asked after for too long."""
    now = now_ms()
    since_ms = now - PLACE_KEPT_MS
    if (up_since_ms() or since_ms) > since_ms:
        return []
    old = Place.objects.filter(seen_at_ms__lte=since_ms).values_list("table", "user", "seen_at_ms")
    return [
        (table_id, user_id)
        for table_id, user_id, seen_at_ms in old
        if seen_at_ms + covered_ms(lags, seen_at_ms, now) <= since_ms
    ]


def waiting_elsewhere(tables: QuerySet[Table]) -> list[int]:
    """Return the users who belong to these tables, and are on some other page."""
    places = Place.objects.filter(table__in=tables).values_list("user", flat=True)
    # A page that is loading has no socket yet.
    seats = Seat.objects.filter(
        ~_has_fresh_pulse(), table__in=tables, seen_at_ms__lt=now_ms() - STALE_MS
    )
    return [*places, *seats.values_list("user", flat=True)]


def has_players_at_play() -> Q:
    """Match the tables at which someone is connected, or just was, and play has not stopped."""
    is_here = Q(_has_fresh_pulse()) | Q(seen_at_ms__gt=now_ms() - ARRIVAL_MS)
    latest = Entry.objects.filter(table=OuterRef("pk"), seq=OuterRef("seq"))
    return Q(
        Exists(Seat.objects.filter(is_here, table=OuterRef("pk"))),
        Exists(latest.filter(at_ms__gt=now_ms() - IDLE_MS)),
    )


def connected_seats() -> QuerySet[Seat]:
    return Seat.objects.filter(_has_fresh_pulse())


def people_online() -> int:
    return Seat.objects.filter(_has_fresh_pulse()).count()


def is_watched(table_id: int) -> bool:
    return Seat.objects.filter(_has_fresh_pulse(), table_id=table_id).exists()


def mark_roster_changed(user_id: int) -> None:
    """Have the user's table, if they have one, read its roster again."""
    Table.objects.filter(seats__user_id=user_id).update(roster_rev=F("roster_rev") + 1)


@transaction.atomic
def record_audiences(process: str, sizes: Mapping[int, int]) -> None:
    """Store how many spectators this process has at each of these tables."""
    for table_id in sorted(sizes):
        Table.objects.filter(pk=table_id).update(roster_rev=F("roster_rev") + 1)
    Audience.objects.filter(table_id__in=sizes, process=process).delete()
    Audience.objects.bulk_create(
        Audience(table_id=table_id, process=process, size=size)
        for table_id, size in sizes.items()
        if size
    )


def heads(table_ids: Collection[int]) -> dict[int, tuple[int, int]]:
    """Each table's seq and roster rev, in one query."""
    found = rows_of(_HEADS.format(placeholders(table_ids)), *table_ids)
    return {pk: (seq, rev) for pk, seq, rev in found}


def _fresh_pulses() -> QuerySet[Pulse]:
    return Pulse.objects.filter(beat_at_ms__gte=now_ms() - STALE_MS)


def _has_fresh_pulse() -> Exists:
    return Exists(_fresh_pulses().filter(process=OuterRef("process")))
