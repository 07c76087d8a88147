"""Each open room as the lobby lists it: its terms, who is in it, and why a player cannot enter."""

from datetime import timedelta
from typing import Final, NamedTuple

from django.template.defaultfilters import timeuntil_filter
from django.utils.translation import gettext as _

from games.tables.house_rules import RuleWording, describe_house
from games.tables.lobby.crowds import Crowd, crowds_in
from games.tables.models import Room
from games.tables.store.admission import Entrant, EntryRefusal, entry_refusal
from games.tables.wording import describe_terms

PICTURES: Final = {
    "practice": ("tea", "bamboo", "lotus"),
    "rated": ("bridge", "boat", "peaks"),
    "coins": ("lanterns", "pagoda", "palace"),
}
_ROUNDING_UP: Final = timedelta(seconds=59)


class Listing(NamedTuple):
    room: Room
    terms: list[str]
    house_rules: list[RuleWording]
    playing: Crowd
    waiting: Crowd
    watch_url: str
    refusal: EntryRefusal | None
    refusal_words: str
    picture: str
    """One of the scenes in `static/art/rooms/`."""


def listings_for(who: Entrant) -> list[Listing]:
    rooms = list(Room.objects.filter(is_open=True))
    crowds = crowds_in(rooms, but_for=who.user_id)

    def listing(room: Room) -> Listing:
        playing, waiting, watch_url = crowds[room.pk]
        refusal = entry_refusal(room, who)
        words = describe_entry_refusal(refusal, room, who) if refusal else ""
        terms = room.terms
        return Listing(
            room,
            describe_terms(terms),
            describe_house(terms.house),
            playing,
            waiting,
            watch_url,
            refusal,
            words,
            _picture(room, rooms),
        )

    return [listing(room) for room in rooms]


def by_crowd(listings: list[Listing]) -> list[Listing]:
    """Put first the rooms that the player may enter: where most wait, and then where most play."""
    return sorted(
        listings, key=lambda each: (bool(each.refusal), -each.waiting.size, -each.playing.size)
    )


def _picture(room: Room, rooms: list[Room]) -> str:
    """Choose a scene by the kind of room, and a grander one for each room after the first."""
    kind = _kind(room)
    place = [each for each in rooms if _kind(each) == kind].index(room)
    return PICTURES[kind][place % len(PICTURES[kind])]


def _kind(room: Room) -> str:
    if room.stake:
        return "coins"
    return "rated" if room.rated else "practice"


def describe_entry_refusal(refusal: EntryRefusal, room: Room, who: Entrant) -> str:
    match refusal:
        case EntryRefusal.CLOSED:
            return _("This room has closed.")
        case EntryRefusal.GUEST:
            return _("Sign up to play for rating and coins.")
        case EntryRefusal.WAIT:
            left = timeuntil_filter(who.waits_until and who.waits_until + _ROUNDING_UP)
            return _("You have left games early, and can play here again in %s.") % left
        case EntryRefusal.OWN_ROOM:
            return _("You set this room's terms, so another member of staff must agree first.")
        case EntryRefusal.FEW_COINS:
            return _("You need %s coins to enter.") % f"{room.entry_coins:,}"
        case EntryRefusal.MANY_COINS:
            return _("For players with at most %s coins.") % f"{room.max_coins:,}"
        case EntryRefusal.LOW_RATING:
            return _("You need a rating of %s to enter.") % room.min_rating
        case EntryRefusal.HIGH_RATING:
            return _("For players with a rating of at most %s.") % room.max_rating
