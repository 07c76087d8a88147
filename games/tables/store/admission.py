"""Who may begin a series in a room."""

from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from accounts.models import User
from accounts.services.ratings import rating_of
from economy.ledger import wallet_of
from games.rules.seats import Seat
from games.series.escape_waits import waits_until
from games.tables.engine.state import TableState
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


def barred_seats(state: TableState) -> list[Seat]:
    """Return the seats of those whom the room no longer admits.

    This is asked as each series begins, since a rematch passes through no lobby.
    """
    if state.terms.room_id is None:
        return []
    room = Room.objects.get(pk=state.terms.room_id)
    users = User.objects.in_bulk(state.people.values())
    is_outdated = state.series_id is not None and room.terms != state.terms
    return [
        seat
        for seat, user_id in state.people.items()
        if is_outdated or entry_refusal(room, entrant(users[user_id]))
    ]
