"""The one path by which a table changes: decide, commit, announce."""

import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils import timezone

from common.locks import named_lock
from games.rules.refusals import Refused
from games.rules.shuffle import SEED_BYTES
from games.series import services as series
from games.series.payoff import Ending
from games.series.terms import Terms
from games.tables import codes
from games.tables.clock import now_ms
from games.tables.engine.commands import Command, Expel, Leave, SeatPlayer, Sit, Start, Tick
from games.tables.engine.context import Context
from games.tables.engine.decisions import decide
from games.tables.engine.events import Directed, Event, Opened, Orders
from games.tables.engine.refusals import TableReason
from games.tables.engine.state import Stage, TableState
from games.tables.models import Bookmark, Seat, Table
from games.tables.signals import table_changed
from games.tables.store import log, presence
from games.tables.store.admission import barred_seats
from games.tables.store.effects import write_effects
from games.tables.store.log import Change, UnreadableLog, WriteConflict
from games.tables.store.lookups import table_of
from games.tables.store.notices import is_maintenance

logger = logging.getLogger(__name__)


def commit(
    known: TableState, actor: int | None, command: Command, command_id: str, up_since_ms: int
) -> Change:
    """Decide against a state that may be behind the log, and append what follows.

    The caller announces the change. Raises `Refused`, and then nothing has changed.
    """
    state = known
    missed: list[Event] = []
    while True:
        context = current_context(up_since_ms)
        try:
            decision = decide(state, actor, command, context)
            with transaction.atomic():
                events = write_effects(state, decision, context)
                after = log.append(state, events, context.now_ms, actor, command_id)
            return Change(after, missed + events)
        except (Refused, WriteConflict, IntegrityError) as error:
            if log.has_command(state.id, actor, command_id):
                raise Refused(TableReason.REPEATED) from None
            state, newer = catch_up(state)
            missed += newer
            if newer:
                continue
            if isinstance(error, WriteConflict):
                # No entry overtook this one, so the table has been set aside.
                raise Refused(TableReason.TABLE_CLOSED) from None
            raise


def current_context(up_since_ms: int) -> Context:
    now = now_ms()
    return Context(
        now_ms=now,
        up_since_ms=up_since_ms,
        away_ms=partial(presence.away_ms, at_ms=now),
        is_maintenance=is_maintenance,
        barred_seats=barred_seats,
        new_seed=partial(secrets.token_hex, SEED_BYTES),
    )


def submit(
    known: TableState, actor: int | None, command: Command, command_id: str = ""
) -> TableState:
    """Commit and announce a command from outside a hub."""
    state = commit(known, actor, command, command_id, presence.up_since_ms() or 0).state
    transaction.on_commit(partial(table_changed.send, Table, table_id=state.id))
    return state


def load(table_id: int) -> TableState:
    with _set_aside_if_unreadable(table_id):
        return log.load(table_id)


def catch_up(state: TableState) -> Change:
    with _set_aside_if_unreadable(state.id):
        return log.catch_up(state)


def open_table(terms: Terms, host_id: int, seat: int = 0) -> Table:
    with transaction.atomic():
        table = _create_table(terms.room_id)
        log.append(
            TableState(table.pk, terms, settings.PACE), [Opened(terms)], now_ms(), host_id, ""
        )
        take_seat(table.pk, host_id, seat)
    return table


def open_bot_table(terms: Terms, user_id: int) -> Table:
    """Open a table for one person and three bots, and begin the deal."""
    with transaction.atomic():
        table = open_table(terms, user_id)
        started = submit(load(table.pk), user_id, Start())
        submit(started, None, Tick(started.seq))
    return table


def open_match_table(terms: Terms, orders: Orders) -> Table:
    with transaction.atomic():
        table = _create_table(None)
        log.append(
            TableState(table.pk, terms, settings.PACE),
            [Opened(terms), Directed(orders)],
            now_ms(),
            None,
            "",
        )
    return table


@contextmanager
def locked_seat(user_id: int) -> Iterator[TableState | None]:
    """Yield the state of the table that the user sits at, if any.

    Another request of theirs waits until the block is done.
    """
    with named_lock(f"seat:{user_id}"):
        held = None
        # Loading refuses a table that has to be set aside, and frees its seats.
        with suppress(Refused):
            held = load(table.pk) if (table := table_of(user_id)) else None
        yield held


def take_seat(table_id: int, user_id: int, seat: int) -> None:
    """Sit here and give up any seat at another table: both, or neither. It never costs anything."""
    with _moving(user_id, table_id):
        submit(load(table_id), user_id, Sit(seat))


def seat_player(table_id: int, user_id: int, seat: int) -> None:
    """Bring a player to their match, unless others would miss them where they sit."""
    if (held := table_of(user_id)) and load(held.pk).needs_explicit_leave:
        raise Refused(TableReason.SEATED_ELSEWHERE)
    with _moving(user_id, table_id):
        submit(load(table_id), None, SeatPlayer(seat, user_id))


def give_up_seat(user_id: int, unless_at: int | None = None) -> None:
    """Leave the user's table if that costs nothing and forfeits no match, and else do nothing."""
    if (table := table_of(user_id)) and table.pk != unless_at:
        with suppress(Refused):
            state = load(table.pk)
            is_at_stake = state.stage is Stage.ROUND and state.terms.has_stakes
            if not (state.is_in_match or is_at_stake):
                submit(state, user_id, Leave())


def expel(user_id: int) -> None:
    if table := table_of(user_id):
        with suppress(Refused):
            submit(load(table.pk), None, Expel(user_id))


@contextmanager
def _moving(user_id: int, table_id: int) -> Iterator[None]:
    with transaction.atomic():
        held = table_of(user_id)
        both = [table_id, held.pk] if held else [table_id]
        list(Table.objects.select_for_update().filter(pk__in=both).order_by("pk"))
        give_up_seat(user_id, unless_at=table_id)
        yield


def _create_table(room_id: int | None) -> Table:
    while True:
        table, is_new = Table.objects.get_or_create(
            code=codes.new_code(), defaults={"room_id": room_id}
        )
        if is_new:
            return table


@contextmanager
def _set_aside_if_unreadable(table_id: int) -> Iterator[None]:
    """If the table's log cannot be read, keep it for staff, and free its people and their coins."""
    try:
        yield
    except UnreadableLog as error:
        logger.error("Setting a table aside: %s", error)
        with transaction.atomic():
            Table.objects.filter(pk=table_id).update(
                set_aside_at=timezone.now(),
                stage=Stage.CLOSED,
                due_at_ms=None,
                is_halted=False,
                roster_rev=F("roster_rev") + 1,
            )
            if latest := Bookmark.objects.filter(table_id=table_id).order_by("seq").last():
                series.end_series(latest.round.series_id, Ending.VOID)
            Seat.objects.filter(table_id=table_id).delete()
        raise Refused(TableReason.TABLE_CLOSED) from None
