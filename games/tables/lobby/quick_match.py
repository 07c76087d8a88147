"""Quick match. A seat is claimed under the room's lock, and no queue lives in memory."""

import secrets
from contextlib import suppress

from django.db import transaction
from django.db.models import Count

from accounts.models import User
from games.rules.refusals import Refused
from games.rules.seats import SEATS
from games.tables import services
from games.tables.engine.decisions.seating import open_seats
from games.tables.engine.refusals import TableReason
from games.tables.engine.state import Stage
from games.tables.models import Room, Table
from games.tables.store.admission import entrant, entry_refusal
from games.tables.store.lookups import table_of


@transaction.atomic
def quick_match(room_id: int, user: User) -> Table:
    """Seat the user at random at the room's fullest waiting table, or at a new one.

    It raises `Refused` if the room does not admit them, or they must first leave another table.
    """
    room = Room.objects.select_for_update(no_key=True).get(pk=room_id)
    held = table_of(user.pk)
    if held and held.room_id == room.pk and held.stage != Stage.SERIES_OVER:
        return held
    if held and services.load(held.pk).needs_explicit_leave:
        raise Refused(TableReason.SEATED_ELSEWHERE)
    if refusal := entry_refusal(room, entrant(user)):
        raise Refused(refusal)
    waiting = room.tables.filter(stage=Stage.GATHERING).annotate(people=Count("seats"))
    for table in waiting.filter(people__lt=len(SEATS)).order_by("-people", "pk"):
        # Bots may have filled it meanwhile.
        with suppress(Refused):
            state = services.load(table.pk)
            if state.terms == room.terms and (seats := open_seats(state)):
                services.take_seat(table.pk, user.pk, secrets.choice(seats))
                return table
    return services.open_table(room.terms, user.pk, secrets.choice(SEATS))
