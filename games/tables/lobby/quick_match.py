"""Quick match. A seat is claimed under the room's lock, and no queue lives in memory."""

import secrets
from contextlib import suppress

from django.db import transaction
from django.db.models import Count

from accounts.models import User
from games.rules.refusals import Refused
from games.rules.seats import SEATS
from games.tables import seating, services
from games.tables.engine.commands import Start
from games.tables.engine.refusals import TableReason
from games.tables.engine.state import Stage, TableState
from games.tables.lobby.finding import better_table, tables_with_people
from games.tables.models import Room, Table
from games.tables.store import presence, pulses
from games.tables.store.admission import entrant, entry_refusal
from games.tables.store.lookups import kept_table_of, table_ids_of, table_of


@transaction.atomic
def quick_match(room_id: int, user: User, with_bots: bool = False) -> Table:
    """Lead the user to people in the room, or else to a new table. `with_bots` goes straight there.

    It raises `Refused` if the room does not admit them, or they must first leave another table.
    """
    room = locked_room(room_id)
    with_bots = with_bots and bool(room.bots)
    held, seated = table_of(user.pk), seating.seated_state(user.pk)
    if held and held.room_id == room.pk:
        is_staying = seated.stage is not Stage.SERIES_OVER if seated else not with_bots
        if with_bots and seated and seated.stage is Stage.GATHERING and seated.unready:
            with suppress(Refused):
                services.submit(seated, user.pk, Start())
        if is_staying:
            return held
        waiting = services.load(held.pk)
        if user.pk in waiting.joiners and (partner_id := waiting.partner_of(user.pk)):
            table = seating.open_empty_table(room.terms, user.pk)
            seating.move_pair(held.pk, table.pk, user.pk, partner_id)
            return table
    if seated and seated.needs_explicit_leave:
        raise Refused(TableReason.SEATED_ELSEWHERE)
    if refusal := entry_refusal(room, entrant(user)):
        raise Refused(refusal)
    kept = kept_table_of(user.pk)
    table_ids = [kept.pk] if kept and kept.room_id == room.pk else []
    if not with_bots:
        table_ids += [each.id for each in tables_with_people(room, user.pk)]
    for table_id in table_ids:
        # It may have been dealt, or have closed, meanwhile.
        with suppress(Refused):
            seating.enter_room_table(table_id, user.pk)
            return Table.objects.get(pk=table_id)
    table = seating.open_table(room.terms, user.pk, secrets.choice(SEATS))
    if with_bots:
        services.submit(services.load(table.pk), user.pk, Start())
    return table


@transaction.atomic
def move_to_people(room_id: int, user: User) -> bool:
    """Take the user to the room's `better_table`, at no cost. Return False if there is none now."""
    room = locked_room(room_id)
    mine = room.tables.filter(pk__in=table_ids_of(user.pk)).first()
    seated = seating.seated_state(user.pk)
    if mine is None or (seated and seated.id != mine.pk and seated.needs_explicit_leave):
        return False
    with suppress(Refused):
        state = services.load(mine.pk)
        if better := better_table(state, user):
            if partner_id := state.partner_of(user.pk):
                seating.move_pair(state.id, better.id, user.pk, partner_id)
            else:
                seating.enter_room_table(better.id, user.pk, leaves_bots=state.takes_joiners)
            return True
    return False


def regroup() -> None:
    """Bring together those who wait for four people at different tables of one room.

    It moves those who are on other pages. A table's own page asks for `move_to_people`.
    """
    if pulses.up_since_ms() is None:
        return
    gathering = Table.objects.filter(stage=Stage.GATHERING, room__bots="")
    split = gathering.values("room").annotate(tables=Count("pk")).filter(tables__gt=1)
    for room_id in split.values_list("room", flat=True):
        tables = gathering.filter(room=room_id)
        for user in User.objects.filter(pk__in=presence.waiting_elsewhere(tables)).order_by("pk"):
            with suppress(Refused), seating.locked_seat(user.pk):
                locked_room(room_id)
                if mine := tables.filter(pk__in=table_ids_of(user.pk)).first():
                    _move_wait(services.load(mine.pk), user)


def _move_wait(state: TableState, user: User) -> None:
    """Have the user wait at a better table, if there is one. A practice game goes on."""
    if not (better := better_table(state, user)):
        return
    if partner_id := state.partner_of(user.pk):
        seating.move_pair(state.id, better.id, user.pk, partner_id)
    else:
        seating.move_place(user.pk, better.id)


def locked_room(room_id: int) -> Room:
    return Room.objects.select_for_update(no_key=True).get(pk=room_id)
