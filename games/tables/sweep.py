"""Serving the tables that no hub is serving."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Final

from accounts.services.sanctions import NO_PLAY, in_force
from games.bots.levels import Bot, heuristic_at
from games.rules.cards import Cards
from games.rules.refusals import Refused
from games.rules.views import SeatView
from games.series.services import count_stand_in
from games.tables import clock, seating, services
from games.tables.engine import delays
from games.tables.engine.commands import FreeAbsentSeats, SetMaintenance, Tick
from games.tables.engine.schedule import TimedAction, is_masters_turn, next_due, views_for_bots
from games.tables.engine.state import Stage
from games.tables.models import Seat, Table
from games.tables.store import lags, presence, pulses
from games.tables.store.notices import is_maintenance

TABLES_PER_SWEEP: Final = 200

logger = logging.getLogger(__name__)


def sweep() -> None:
    """Do what is overdue, oldest first. During an outage nothing is."""
    if pulses.up_since_ms() is None:
        return
    overdue = Table.objects.filter(due_at_ms__lte=clock.now_ms() - clock.paced_ms(delays.STEP_IN))
    for table_id in overdue.order_by("due_at_ms").values_list("pk", flat=True)[:TABLES_PER_SWEEP]:
        with _surviving(table_id):
            _serve(table_id)
    for table_id in presence.tables_with_absentees():
        with _surviving(table_id):
            services.submit(services.load(table_id), None, FreeAbsentSeats())
    for table_id, user_id in presence.lapsed_places(lags.recent()):
        with _surviving(table_id):
            seating.stop_waiting(user_id)
    # Someone may have sat down in the moment of their suspension.
    for seat in Seat.objects.filter(user__in=in_force(*NO_PLAY).values("user")):
        with _surviving(seat.table_id):
            seating.expel(seat.user_id)
    _halt_or_reopen()
    pulses.forget_dead_processes()
    lags.forget_old()


def _halt_or_reopen() -> None:
    is_on = is_maintenance()
    waiting = Table.objects.filter(closed_at=None, stage=Stage.BETWEEN_ROUNDS, is_halted=False)
    for table in list(waiting if is_on else Table.objects.filter(is_halted=True)):
        with _surviving(table.pk):
            services.submit(services.load(table.pk), None, SetMaintenance(is_on))


@contextmanager
def _surviving(table_id: int) -> Iterator[None]:
    try:
        # A refusal means that someone else got there first, or that the table was set aside.
        with suppress(Refused):
            yield
    except Exception:
        logger.exception("The sweep failed at table %s", table_id)


def _serve(table_id: int) -> None:
    """Go on until the table waits for a person or a clock, without pauses while nobody watches."""
    state, has_stood_in = services.load(table_id), False
    while (due := next_due(state)) and pulses.up_since_ms() is not None:
        hurry = due.action is TimedAction.MOVE and not presence.is_watched(table_id)
        if due.at_ms > clock.now_ms() and not hurry:
            return
        stands_in = is_masters_turn(state)
        if stands_in and not has_stood_in and clock.now_ms() < due.at_ms + delays.MASTER_AWAITED_MS:
            return
        views = views_for_bots(state, due.action)
        choices = {
            view.seat: _ask_bots(heuristic_at(state.level_at(view.seat)), view) for view in views
        }
        state = services.submit(state, None, Tick(state.seq, choices, hurry))
        if stands_in:
            count_stand_in(state.known_round_id)
            has_stood_in = True


def _ask_bots(bot: Bot, view: SeatView) -> Cards:
    """Ask the bot for its move. If it fails, give no cards, and the table makes a plain move."""
    try:
        return bot(view)
    except Exception as error:  # noqa: BLE001
        # Its message might name the bot's cards.
        logger.error("A bot failed with %s", type(error).__name__)
        return ()
