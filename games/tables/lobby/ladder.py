"""The lobby's order: the rooms that a player can enter, the next to earn, and the rest."""

from typing import Final, NamedTuple

from games.tables.lobby.listings import Listing
from games.tables.store.admission import Entrant, EntryRefusal

_EARNED: Final = (EntryRefusal.GUEST, EntryRefusal.FEW_COINS, EntryRefusal.LOW_RATING)
_FOR_A_WHILE: Final = (None, EntryRefusal.WAIT)


class Ladder(NamedTuple):
    practice: list[Listing]
    with_stakes: list[Listing]
    """Those that are open to the player, and then the next to earn, if there is one."""
    next_up: Listing | None
    locked: list[Listing]


def ladder_of(listings: list[Listing], who: Entrant) -> Ladder:
    """Sort the rooms for a player. Within each part they keep the order that staff gave them."""
    unlocked = [each for each in listings if each.refusal in _FOR_A_WHILE]
    next_up = min(
        (each for each in listings if each.refusal in _EARNED),
        key=lambda each: _distance(each, who),
        default=None,
    )
    with_stakes = [each for each in unlocked if each.room.terms.has_stakes]
    return Ladder(
        practice=[each for each in unlocked if each not in with_stakes],
        with_stakes=[*with_stakes, next_up] if next_up else with_stakes,
        next_up=next_up,
        locked=[each for each in listings if each not in unlocked and each is not next_up],
    )


def _distance(listing: Listing, who: Entrant) -> tuple[int, int]:
    """Return the rating and the coins that the player lacks. A guest has only to sign up."""
    room = listing.room
    if not who.is_registered:
        return room.min_rating or 0, room.min_coins
    lacks_rating = 0 if room.min_rating is None else max(0, room.min_rating - who.rating)
    return lacks_rating, max(0, room.entry_coins - who.coins)
