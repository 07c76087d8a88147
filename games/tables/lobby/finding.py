"""Finding the tables of a room at which a player would meet people, and those to keep them from."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Final

from django.db.models import Count, QuerySet

from accounts.models import User
from games.rules.refusals import Refused
from games.rules.seats import SEATS
from games.tables import services
from games.tables.clock import now_ms
from games.tables.engine.decisions.waiting import has_room_for_pair, may_leave_for_company
from games.tables.engine.forecast import next_deal_in_ms
from games.tables.engine.state import Stage, TableState
from games.tables.models import Place, Room, Seat, Table
from games.tables.store import presence
from games.tables.store.admission import entrant, entry_refusal, kept_apart_from
from games.tables.store.lookups import table_ids_of

TABLES_READ: Final = 20
TABLES_COMPARED: Final = 4


def tables_with_people(room: Room, *user_ids: int) -> list[TableState]:
    """Return some other tables of the room that would take a user or a pair, the best first.

    The fullest that is gathering is best. Then comes someone alone with bots, and the soonest deal.
    """

    def fitting(tables: QuerySet[Table]) -> list[TableState]:
        states = _on_rooms_terms(room, tables)
        if len(user_ids) > 1:
            return list(islice(filter(has_room_for_pair, states), TABLES_COMPARED))
        return list(islice((each for each in states if not each.is_for_pairs), TABLES_COMPARED))

    with_room = _open_tables(room).annotate(
        people=Count("seats", distinct=True) + Count("places", distinct=True)
    )
    with_room = with_room.filter(people__lte=len(SEATS) - len(user_ids))
    for user_id in user_ids:
        with_room = with_room.exclude(
            pk__in=[*table_ids_of(user_id), *_shunned_tables(room, user_id)]
        )
    if found := fitting(with_room.filter(stage=Stage.GATHERING).order_by("-people", "pk")):
        return found
    if not room.bots:
        return []
    now = now_ms()
    begun = with_room.filter(presence.has_players_at_play()).order_by("people", "pk")
    return sorted(fitting(begun), key=lambda each: (each.has_company, next_deal_in_ms(each, now)))


def better_table(state: TableState, user: User) -> TableState | None:
    """Return a table that the user may move to for nothing, and would gain by.

    That is any with people, for someone alone with bots between rounds. For someone who waits for
    four people, it is one that is nearer to having them.
    """
    if not (may_leave_for_company(state) or (state.waits_for_four and not state.is_full)):
        return None
    partner_id = state.partner_of(user.pk)
    if partner_id and not state.waits_for_four:
        return None
    room = Room.objects.get(tables=state.id)
    best = next(iter(tables_with_people(room, *filter(None, [user.pk, partner_id]))), None)
    if best is None or entry_refusal(room, entrant(user)):
        return None
    is_nearer = (len(best.everyone), -best.id) > (len(state.everyone), -state.id)
    return best if is_nearer or state.takes_joiners else None


def why_kept_apart(room: Room, user_id: int) -> str:
    """Return the kind of mark that keeps the user from another table of the room, if any does."""
    kinds = _shunned_tables(room, user_id)
    others = kinds.keys() - table_ids_of(user_id)
    return max((kinds[table_id] for table_id in others), default="")


def _shunned_tables(room: Room, user_id: int) -> dict[int, str]:
    """Return the tables that have someone whom the user is kept apart from, and by what mark."""
    if not (linked := kept_apart_from(room, user_id)):
        return {}
    theirs = {"table__in": _open_tables(room), "user__in": linked}
    held = (model.objects.filter(**theirs).values_list("table", "user") for model in (Seat, Place))
    return {table_id: linked[other] for table_id, other in chain(*held)}


def _open_tables(room: Room) -> QuerySet[Table]:
    """The tables that a newcomer could enter, unless they are full."""
    begun = [Stage.ROUND, Stage.BETWEEN_ROUNDS, Stage.SERIES_OVER] if room.bots else []
    return room.tables.filter(stage__in=[Stage.GATHERING, *begun])


def _on_rooms_terms(room: Room, tables: QuerySet[Table]) -> Iterator[TableState]:
    """Load the tables, and leave out those that opened before staff changed the room."""
    for table_id in tables.values_list("pk", flat=True)[:TABLES_READ]:
        with suppress(Refused):
            if (state := services.load(table_id)).terms == room.terms:
                yield state
