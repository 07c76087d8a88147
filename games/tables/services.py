"""The one path by which a table changes: decide, commit, announce."""

import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial

from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils import timezone

from games.rules.refusals import Refused
from games.rules.shuffle import SEED_BYTES
from games.series import services as series
from games.series.payoff import Ending
from games.tables import lag
from games.tables.clock import now_ms
from games.tables.engine.commands import (
    Command,
)
from games.tables.engine.context import Context
from games.tables.engine.decisions import decide
from games.tables.engine.events import Event
from games.tables.engine.refusals import TableReason
from games.tables.engine.standstill import covered_ms
from games.tables.engine.state import Stage, TableState
from games.tables.models import Bookmark, Place, Seat, Table
from games.tables.signals import table_changed
from games.tables.store import log, presence
from games.tables.store.admission import not_admitted_among
from games.tables.store.effects import changes_rows, write_effects
from games.tables.store.lags import Uptime, current_uptime
from games.tables.store.log import Change, UnreadableLog, WriteConflict
from games.tables.store.notices import is_maintenance

logger = logging.getLogger(__name__)


def commit(
    known: TableState, actor: int | None, command: Command, command_id: str, uptime: Uptime
) -> Change:
    """Decide against a state that may be behind the log, and append what follows.

    The caller announces the change. Raises `Refused`, and then nothing has changed.
    """
    state = known
    missed: list[Event] = []
    while True:
        context = current_context(uptime)
        try:
            decision = decide(state, actor, command, context)
            is_one_statement = not changes_rows(decision) and log.appends_atomically()
            with nullcontext() if is_one_statement else transaction.atomic():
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


def current_context(uptime: Uptime) -> Context:
    """This process's own lag is read with the time, so that a command's own wait counts."""
    now = now_ms()
    spans = [*uptime.lags, *lag.meter.spans()]

    def away_ms(user_id: int) -> int | None:
        ms = presence.away_ms(user_id, now)
        return None if ms is None else ms - covered_ms(spans, now - ms, now)

    return Context(
        now_ms=now,
        up_since_ms=uptime.up_since_ms,
        lags=spans,
        away_ms=away_ms,
        is_maintenance=is_maintenance,
        not_admitted_among=not_admitted_among,
        new_seed=partial(secrets.token_hex, SEED_BYTES),
        shuffled=shuffled,
    )


def shuffled(seats: list[int]) -> list[int]:
    return secrets.SystemRandom().sample(seats, len(seats))


def submit(
    known: TableState, actor: int | None, command: Command, command_id: str = ""
) -> TableState:
    """Commit and announce a command from outside a hub."""
    state = commit(known, actor, command, command_id, current_uptime()).state
    transaction.on_commit(partial(table_changed.send, Table, table_id=state.id))
    return state


def load(table_id: int) -> TableState:
    with _set_aside_if_unreadable(table_id):
        return log.load(table_id)


def catch_up(state: TableState) -> Change:
    with _set_aside_if_unreadable(state.id):
        return log.catch_up(state)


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
            Place.objects.filter(table_id=table_id).delete()
        raise Refused(TableReason.TABLE_CLOSED) from None
