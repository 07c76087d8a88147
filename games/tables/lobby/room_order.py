"""The lobby's order: the rooms that a player can enter, the next to earn, and the rest."""

from typing import NamedTuple

from games.tables.lobby.listings import Listing
from games.tables.models import Room
from games.tables.store.admission import Entrant, entry_refusal


class LobbySections(NamedTuple):
    practice: list[Listing]
    with_stakes: list[Listing]
    next_up: Listing | None
    """The nearest room to earn, which is shown among those that are open."""
    locked: list[Listing]


def sections_for(listings: list[Listing], who: Entrant) -> LobbySections:
    """Sort the rooms for a player. Within each part they keep the order that staff gave them."""
    # A wait for leaving early soon passes, and locks no room.
    who = who._replace(waits_until=None)
    closed = [each for each in listings if entry_refusal(each.room, who)]
    next_up = min(
        (each for each in closed if _can_be_earned(each.room, who)),
        key=lambda each: _distance(each, who),
        default=None,
    )
    ladder = LobbySections([], [], next_up, [])
    for listing in listings:
        if listing in closed and listing is not next_up:
            ladder.locked.append(listing)
        elif listing.room.terms.has_stakes:
            ladder.with_stakes.append(listing)
        else:
            ladder.practice.append(listing)
    return ladder


def _can_be_earned(room: Room, who: Entrant) -> bool:
    """Whether an account, more coins or more rating would be enough."""
    rating = who.rating if room.min_rating is None else max(who.rating, room.min_rating)
    coins = max(who.coins, room.entry_coins)
    return not entry_refusal(room, who._replace(is_registered=True, rating=rating, coins=coins))


def _distance(listing: Listing, who: Entrant) -> tuple[int, int]:
    """Return the rating and the coins that the player lacks. A guest has only to sign up."""
    room = listing.room
    if not who.is_registered:
        return room.min_rating or 0, room.min_coins
    lacks_rating = 0 if room.min_rating is None else max(0, room.min_rating - who.rating)
    return lacks_rating, max(0, room.entry_coins - who.coins)
