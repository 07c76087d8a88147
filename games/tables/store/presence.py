"""Who is connected: a seat is present while its socket's process has a fresh pulse."""

from collections.abc import Collection
from typing import Final

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from common.db.sql import row_count_of, rows_of
from games.tables.clock import now_ms
from games.tables.engine.delays import ARRIVAL_MS, PLACE_KEPT_MS
from games.tables.engine.standstill import Span, covered_ms
from games.tables.engine.state import Stage
from games.tables.models import Entry, Place, Pulse, Seat, Table
from games.tables.store.pulses import (
    STALE_MS,
    fresh_pulses,
    up_since_ms,
)
from games.tables.store.revisions import (
    raise_roster_rev,
)

RENEW_EVERY_MS: Final = 10_000
IDLE_MS: Final = 120_000
"""Where nothing has happened for this long, the people are not worth waiting for."""

_SEAT: Final = "SELECT table_id, socket_id FROM tables_seat WHERE user_id = %s"
_CONNECT: Final = """
    UPDATE tables_seat SET socket_id = %s, process = %s, seen_at_ms = %s
    WHERE table_id = %s AND user_id = %s"""
_DISCONNECT: Final = """
    UPDATE tables_seat SET socket_id = '', process = '', seen_at_ms = %s
    WHERE user_id = %s AND socket_id = %s"""


def connect(table_id: int, user_id: int, socket_id: str, process: str) -> bool:
    """Make this the seat's one socket. False if the user has no seat at the table."""
    if not any(each == table_id for each, _socket_id in rows_of(_SEAT, user_id)):
        return False
    with transaction.atomic():
        raise_roster_rev(table_id)
        return bool(row_count_of(_CONNECT, socket_id, process, now_ms(), table_id, user_id))


def disconnect(user_id: int, socket_id: str) -> int | None:
    """Note that the socket has gone. Return its table's id, if it was still the seat's socket."""
    table_id = next((pk for pk, each in rows_of(_SEAT, user_id) if each == socket_id), None)
    if table_id is None:
        return None
    with transaction.atomic():
        raise_roster_rev(table_id)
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


def _has_fresh_pulse() -> Exists:
    return Exists(fresh_pulses().filter(process=OuterRef("process")))
