"""For someone who holds a seat and is on another page: the way back, and what is due there."""

from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.rules.refusals import Refused
from games.rules.seats import Seat
from games.tables import models, services
from games.tables.clock import now_ms
from games.tables.engine.decisions.leaving import bots_take_over, leaving_cost
from games.tables.engine.schedule import TimedAction, call_ends_ms, next_due
from games.tables.engine.state import Stage, TableState
from games.tables.models import Table
from games.tables.store.lookups import kept_table_of, table_of


class HeldSeat(NamedTuple):
    url: str
    words: str
    left_ms: int | None = None
    """Until a deadline of this player's own."""
    waits_in: int | None = None
    """The room in which they wait for a deal. Then `url` may be a practice game's, or none."""
    is_called: bool = False

    @property
    def time_left(self) -> str:
        minutes, seconds = divmod((self.left_ms or 0) // 1000, 60)
        return f"{minutes}:{seconds:02}"


def held_seat(user_id: int) -> HeldSeat | None:
    """Describe the user's wait for four people if they have one, and else their seat."""
    table = table_of(user_id)
    with suppress(Refused):
        if not (shown := kept_table_of(user_id) or table):
            return None
        state, url = services.load(shown.pk), table.get_absolute_url() if table else ""
        if state.waits_for_four and user_id in state.everyone:
            words, left_ms = _wait_for_four(state, shown)
            return HeldSeat(url, words, left_ms, shown.room_id, is_called=left_ms is not None)
        if user_id in state.joiners:
            is_called = state.stage is not Stage.ROUND and not state.is_halted
            words = (
                _("The next deal is about to begin. Take your seat now.")
                if is_called
                else _("You join at the next deal, if you are at the table by then.")
            )
            return HeldSeat(url, words, None, shown.room_id, is_called)
        is_done = state.terms.is_solo and state.stage is Stage.SERIES_OVER
        if (seat := state.seat_of(user_id)) is not None and not is_done:
            return HeldSeat(url, *_what_is_due(state, seat))
    return None


def seat_revisions(user_ids: Collection[int]) -> dict[int, list[tuple[int, int]]]:
    """Return, for each user, the ids and seqs of the tables that their banner is about."""
    revisions = defaultdict(list)
    for model in (models.Seat, models.Place):
        for user_id, table_id, seq in model.objects.filter(user__in=user_ids).values_list(
            "user", "table", "table__seq"
        ):
            revisions[user_id].append((table_id, seq))
    return revisions


def _wait_for_four(state: TableState, table: Table) -> tuple[str, int | None]:
    values = {"room": table.room, "count": len(state.everyone)}
    if (ends_ms := call_ends_ms(state)) and not state.is_halted:
        return _("Four are here in %(room)s. Take your seat now.") % values, max(
            0, ends_ms - now_ms()
        )
    return _("Waiting in %(room)s: %(count)d of 4. You will be called.") % values, None


def _what_is_due(state: TableState, seat: Seat) -> tuple[str, int | None]:
    due = next_due(state)
    left_ms = max(0, due.at_ms - now_ms()) if due else None
    if (
        due
        and due.action in (TimedAction.DROP_UNREADY, TimedAction.NO_SHOW)
        and seat in state.unready
    ):
        return _if_late(state, seat), left_ms
    if due and due.action is TimedAction.TIME_OUT and state.round and state.round.turn == seat:
        return _("It is your turn. When time is up, a move is made for you."), left_ms
    if state.stage is Stage.ROUND:
        return _("A round is under way at your table."), None
    if state.ended and state.ended.seat == seat and (rating := state.ended.cost.rating):
        return _("You were not ready in time, and lost %d rating.") % rating, None
    if state.ended:
        return _("The series at your table has ended."), None
    if state.is_in_series and not state.is_waiting_for_tournament and state.unready == [seat]:
        return _("Your table is waiting for you."), None
    return _("You have a seat at a table."), None


def _if_late(state: TableState, seat: Seat) -> str:
    if state.terms.match:
        return _("Your table is waiting. If you are not ready in time, your side forfeits.")
    if state.stage is Stage.SERIES_OVER or (state.joiners and len(state.people) == 1):
        return _("Someone is waiting. If you are not ready in time, they begin without you.")
    if rating := leaving_cost(state, seat).rating:
        words = _("Your table is waiting. If you are not ready in time, you lose %d rating.")
        return words % rating
    if bots_take_over(state):
        return _("Your table is waiting. If you are not ready in time, a bot takes your seat.")
    return _("Your table is waiting. If you are not ready in time, the series ends.")
