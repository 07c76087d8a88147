"""Who plays and waits in each room, which is the same for everyone who looks."""

from collections import defaultdict
from typing import Final, NamedTuple
from zlib import crc32

from django.db.models import Q, Value
from django.urls import reverse

from games.tables.engine.state import Stage
from games.tables.models import Place, Room, Seat, Table
from games.tables.store.notices import is_maintenance
from games.tables.store.presence import has_players_at_play

NAMES_SHOWN: Final = 6


class Crowd(NamedTuple):
    size: int
    names: list[str]


class RoomCrowd(NamedTuple):
    playing: Crowd
    waiting: Crowd
    watch_url: str


def crowds_in(rooms: list[Room], but_for: int = 0) -> dict[int, RoomCrowd]:
    """Return them by the room's id, leaving one user out."""
    names, codes = _who_is_where(but_for)

    def crowd_in(room: Room) -> RoomCrowd:
        players, waiters, terms = names[room.pk, False], names[room.pk, True], room.terms
        code = codes.get(room.pk) if terms.allows_company else None
        return RoomCrowd(
            Crowd(len(players), players[:NAMES_SHOWN]),
            # With stakes, nobody may pick a moment to sit with, or avoid, a certain person.
            Crowd(len(waiters), [] if terms.has_stakes else waiters[:NAMES_SHOWN]),
            reverse("watch", args=[code]) if code else "",
        )

    return {room.pk: crowd_in(room) for room in rooms}


def entry_rules_revision(rooms: list[Room]) -> int:
    """Return a number that changes when maintenance or staff change who may enter these rooms."""
    limits = [
        (each.pk, each.entry_coins, each.max_coins, each.min_rating, each.max_rating)
        for each in rooms
    ]
    return crc32(repr((is_maintenance(), limits)).encode())


def lobby_news() -> dict[str, object]:
    rooms = list(Room.objects.filter(is_open=True))
    return {"doors": entry_rules_revision(rooms), "rooms": crowds_in(rooms)}


def _who_is_where(viewer_id: int) -> tuple[dict[tuple[int, bool], list[str]], dict[int, str]]:
    """Return others' names by room and by whether they wait, and for each room a table to watch."""
    names, codes = defaultdict(list), {}
    is_gathering = Q(stage=Stage.GATHERING)
    tables = Table.objects.filter(
        is_gathering | has_players_at_play(), room__is_open=True, closed_at=None
    )
    fields = (
        "pk",
        "table__room",
        "table__stage",
        "table__code",
        "user__nickname",
        "user__username",
    )
    others = Q(table__in=tables) & ~Q(user=viewer_id)
    seats = Seat.objects.filter(others).values_list(*fields, "is_joining")
    places = Place.objects.filter(others).values_list(*fields, Value(True))
    for _pk, room_id, stage, code, nickname, username, is_joining in sorted(
        seats.union(places, all=True), reverse=True
    ):
        names[room_id, is_joining or stage == Stage.GATHERING].append(nickname or username)
        if stage != Stage.GATHERING:
            codes[room_id] = code
    return names, codes
