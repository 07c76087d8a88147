"""Who may begin a series in a room."""

from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from accounts.models import Mark, User
from accounts.services.blocks import blocked_with
from accounts.services.club import current_club
from accounts.services.marks import linked_to
from accounts.services.ratings import rating_of
from economy.ledger import wallet_of
from games.series.escape_waits import waits_until
from games.tables.engine.state import Stage, TableState
from games.tables.models import Room


class EntryRefusal(StrEnum):
    CLOSED = "closed"
    GUEST = "guest"
    WAIT = "wait"
    OWN_ROOM = "own_room"
    FEW_COINS = "few_coins"
    MANY_COINS = "many_coins"
    LOW_RATING = "low_rating"
    HIGH_RATING = "high_rating"


class Entrant(NamedTuple):
    is_registered: bool = False
    rating: int = 0
    coins: int = 0
    waits_until: datetime | None = None
    user_id: int = 0


def entrant(user: User | None) -> Entrant:
    if user is None or not user.is_registered:
        return Entrant()
    return Entrant(
        True, rating_of(user.pk), wallet_of(user.pk).total, waits_until(user.pk), user.pk
    )


def entry_refusal(room: Room, who: Entrant) -> EntryRefusal | None:
    has_stakes = room.terms.has_stakes
    refusals = {
        EntryRefusal.CLOSED: not room.is_open,
        EntryRefusal.GUEST: has_stakes and not who.is_registered,
        EntryRefusal.WAIT: has_stakes and who.waits_until is not None,
        EntryRefusal.OWN_ROOM: has_stakes and bool(room.bots) and room.set_by_id == who.user_id,
        EntryRefusal.FEW_COINS: who.coins < room.entry_coins,
        EntryRefusal.MANY_COINS: room.max_coins is not None and who.coins > room.max_coins,
        EntryRefusal.LOW_RATING: room.min_rating is not None and who.rating < room.min_rating,
        EntryRefusal.HIGH_RATING: room.max_rating is not None and who.rating > room.max_rating,
    }
    return next((refusal for refusal, applies in refusals.items() if applies), None)


def not_admitted_among(state: TableState, user_ids: list[int]) -> list[int]:
    """Return those of these users whom the table's room no longer admits.

    This is asked at the deal, since a rematch passes through no lobby, and a wait may be long.
    """
    room = Room.objects.get(tables=state.id)
    users = User.objects.in_bulk(user_ids)
    is_outdated = state.stage is Stage.SERIES_OVER and room.terms != state.terms
    return [
        each
        for each in user_ids
        if is_outdated
        or entry_refusal(room, entrant(users[each]))
        or _came_after_linked(room, state, each)
    ]


def kept_apart_from(room: Room, user_id: int, partner_id: int | None = None) -> dict[int, str]:
    """Return the accounts that may not sit with the user in the room, and by what mark.

    A block has none, since nobody is told of it. A partner may share the user's address.
    """
    blocked = dict.fromkeys(blocked_with(user_id), "")
    if not room.terms.has_stakes:
        return blocked
    may_share = room.allows_shared_address or current_club().is_members_only
    by_address = [] if may_share else [Mark.Kind.ADDRESS]
    linked = linked_to(user_id, [Mark.Kind.BROWSER, *by_address])
    return blocked | {
        other: kind
        for other, kind in linked.items()
        if (other, kind) != (partner_id, Mark.Kind.ADDRESS)
    }


def _came_after_linked(room: Room, state: TableState, user_id: int) -> bool:
    """Of two accounts that were linked while they waited, the later in the list gives way."""
    if not (earlier := state.everyone[: state.everyone.index(user_id)]):
        return False
    return not kept_apart_from(room, user_id, state.partner_of(user_id)).keys().isdisjoint(earlier)
