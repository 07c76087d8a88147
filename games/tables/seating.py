"""Opening tables, and moving a person from one table to another. Nobody ever holds two seats."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import transaction

from common.db.locks import named_lock
from games.rules.refusals import Refused
from games.series.terms import Terms
from games.tables import codes, lag
from games.tables.clock import now_ms
from games.tables.engine.commands import (
    Command,
    EnterAsPair,
    Expel,
    Join,
    KeepPlace,
    Leave,
    LeaveForCompany,
    SeatPlayer,
    SetUp,
    Sit,
    Start,
    Tick,
)
from games.tables.engine.decisions.seating import open_seats
from games.tables.engine.events import BotSat, Directed, Opened, Orders
from games.tables.engine.refusals import TableReason
from games.tables.engine.reseating import new_seat
from games.tables.engine.state import Stage, TableState
from games.tables.models import Table
from games.tables.services import load, submit
from games.tables.store import log
from games.tables.store.lookups import table_ids_of, table_of


class TooManyMoves(Exception):
    """A new table would slow down those in play."""


def open_table(terms: Terms, host_id: int, seat: int = 0, is_practice: bool = False) -> Table:
    """Open a table and seat its host. Practice keeps their place in a room without bots."""
    with transaction.atomic():
        table = open_empty_table(terms, host_id)
        with _moving(host_id, table.pk, keeps_place=is_practice):
            submit(load(table.pk), host_id, Sit(seat))
    return table


def open_empty_table(terms: Terms, opener_id: int) -> Table:
    """Call it in the transaction that seats someone there."""
    if lag.meter.is_strained:
        raise TooManyMoves
    table = create_table(terms.room_id)
    log.append(TableState(table.pk, terms, settings.PACE), [Opened(terms)], now_ms(), opener_id, "")
    return table


def open_bot_table(terms: Terms, user_id: int) -> Table:
    """Open a table for one person and three bots, and begin the deal."""
    with transaction.atomic():
        table = open_table(terms, user_id, is_practice=True)
        started = submit(load(table.pk), user_id, Start())
        submit(started, None, Tick(started.seq))
    return table


def open_set_deal(terms: Terms, user_id: int, position: SetUp) -> Table:
    seat = terms.set_deal.seat if terms.set_deal else 0
    with transaction.atomic():
        table = open_table(terms, user_id, seat, is_practice=True)
        submit(load(table.pk), None, position)
    return table


def open_match_table(terms: Terms, orders: Orders) -> Table:
    bots = (BotSat(seat) for seat, user_id in enumerate(orders.lineup) if user_id is None)
    with transaction.atomic():
        table = create_table(None)
        log.append(
            TableState(table.pk, terms, settings.PACE),
            [Opened(terms), Directed(orders), *bots],
            now_ms(),
            None,
            "",
        )
    return table


def seated_state(user_id: int) -> TableState | None:
    """Return the state of the table that the user sits at. A joiner sits at none yet."""
    # Loading refuses a table that has to be set aside, and frees its seats.
    with suppress(Refused):
        if (table := table_of(user_id)) and user_id in (state := load(table.pk)).people.values():
            return state
    return None


@contextmanager
def locked_seat(user_id: int) -> Iterator[TableState | None]:
    """Yield the user's `seated_state`. Another request of theirs waits until the block is done."""
    with named_lock(_seat_lock(user_id)):
        yield seated_state(user_id)


def take_seat(table_id: int, user_id: int, seat: int | None) -> None:
    """Sit here and give up any seat at another table: both, or neither. It never costs anything.

    With no seat named, add one.
    """
    with _moving(user_id, table_id):
        state = load(table_id)
        if seat is None and (seat := new_seat(state)) is None:
            raise Refused(TableReason.NOT_NOW)
        submit(state, user_id, Sit(seat))


def enter_room_table(table_id: int, user_id: int, leaves_bots: bool = False) -> None:
    """Sit at a room's table or, if it has begun, wait there, and give up any seat elsewhere.

    With `leaves_bots`, someone alone with bots between rounds ends that series at no cost.
    """
    with _moving(user_id, table_id, leaving=LeaveForCompany() if leaves_bots else None):
        state = load(table_id)
        seats = open_seats(state)
        submit(state, user_id, Sit(secrets.choice(seats)) if seats else Join())


@transaction.atomic
def enter_as_pair(table_id: int, user_id: int, partner_id: int) -> None:
    """Bring two people to a room's table, and give up their seats elsewhere: all, or nothing."""
    _lock_tables_of(user_id, table_id, *table_ids_of(partner_id))
    with _moving(user_id, table_id), _moving(partner_id, table_id):
        submit(load(table_id), user_id, EnterAsPair(partner_id))


@transaction.atomic
def move_pair(from_table_id: int, to_table_id: int, user_id: int, partner_id: int) -> None:
    """Move two who are waiting together, unless one has just left or they have been dealt in."""
    _lock_tables_of(user_id, to_table_id, *table_ids_of(partner_id))
    state = load(from_table_id)
    if not (state.awaits_first_deal(user_id) and state.partner_of(user_id) == partner_id):
        raise Refused(TableReason.NOT_NOW)
    enter_as_pair(to_table_id, user_id, partner_id)


def seat_player(table_id: int, user_id: int, seat: int) -> None:
    """Bring a player to their match, unless others would miss them where they sit."""
    if (held := seated_state(user_id)) and held.needs_explicit_leave:
        raise Refused(TableReason.SEATED_ELSEWHERE)
    with _moving(user_id, table_id):
        submit(load(table_id), None, SeatPlayer(seat, user_id))


def give_up_seat(user_id: int) -> None:
    """Leave the user's table if that costs nothing and forfeits no match, and any place kept."""
    with _moving(user_id, None):
        pass


def stop_waiting(user_id: int) -> None:
    """Leave the table at which the user waits for a deal, unless it has been dealt."""
    with named_lock(_seat_lock(user_id)):
        _leave_wait(user_id, _lock_tables_of(user_id))


@transaction.atomic
def leave_before_deal(user_id: int) -> None:
    """Leave the user's table, unless they have been dealt in there."""
    for table in _lock_tables_of(user_id):
        with suppress(Refused):
            state = load(table.pk)
            if state.awaits_first_deal(user_id):
                submit(state, user_id, Leave())


@transaction.atomic
def move_place(user_id: int, to_table_id: int) -> None:
    """Change the user's wait for four people for a place at another table: both, or neither."""
    if _leave_wait(user_id, _lock_tables_of(user_id, to_table_id)):
        submit(load(to_table_id), user_id, KeepPlace())


def _leave_wait(user_id: int, tables: list[Table]) -> bool:
    for table in tables:
        with suppress(Refused):
            state = load(table.pk)
            if user_id in (state.everyone if state.waits_for_four else state.joiners):
                submit(state, user_id, Leave())
                return True
    return False


@transaction.atomic
def expel(user_id: int) -> None:
    for table in _lock_tables_of(user_id):
        with suppress(Refused):
            submit(load(table.pk), None, Expel(user_id))


@contextmanager
def _moving(
    user_id: int, to_table_id: int | None, leaving: Command | None = None, keeps_place: bool = False
) -> Iterator[None]:
    """Give up what the user holds elsewhere, where that is free, unless the block then fails."""
    with transaction.atomic():
        for table in _lock_tables_of(user_id, to_table_id):
            if table.pk != to_table_id:
                with suppress(Refused):
                    state = load(table.pk)
                    if command := leaving or _way_out(state, user_id, keeps_place):
                        submit(state, user_id, command)
        yield


def _way_out(state: TableState, user_id: int, keeps_place: bool) -> Command | None:
    if keeps_place and state.waits_for_four:
        return KeepPlace() if user_id in state.people.values() else None
    is_at_stake = state.is_in_match or (state.stage is Stage.ROUND and state.terms.has_stakes)
    return None if is_at_stake and user_id not in state.unseated else Leave()


def _seat_lock(user_id: int) -> str:
    return f"seat:{user_id}"


def _lock_tables_of(user_id: int, *also: int | None) -> list[Table]:
    tables = Table.objects.filter(pk__in=filter(None, [*table_ids_of(user_id), *also]))
    return list(tables.select_for_update().order_by("pk"))


def create_table(room_id: int | None) -> Table:
    while True:
        table, is_new = Table.objects.get_or_create(
            code=codes.new_code(), defaults={"room_id": room_id}
        )
        if is_new:
            return table
