"""Each open room as the lobby lists it: its terms, who is in it, and why a player cannot enter."""

from collections import defaultdict
from datetime import timedelta
from typing import Final, NamedTuple

from django.db.models import Q, Value
from django.template.defaultfilters import timeuntil_filter
from django.urls import reverse
from django.utils.translation import gettext as _

from games.tables.engine.state import Stage
from games.tables.house_rules import RuleWording, describe_house
from games.tables.models import Place, Room, Seat, Table
from games.tables.store.admission import Entrant, EntryRefusal, entry_refusal
from games.tables.store.presence import has_players_at_play
from games.tables.wording import describe_terms

NAMES_SHOWN: Final = 6
PICTURES: Final = {
    "practice": ("tea", "bamboo", "lotus"),
    "rated": ("bridge", "boat", "peaks"),
    "coins": ("lanterns", "pagoda", "palace"),
}
_ROUNDING_UP: Final = timedelta(seconds=59)


class Crowd(NamedTuple):
    size: int
    names: list[str]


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
    names, codes = _who_is_where(who.user_id)

    def listing(room: Room) -> Listing:
        players, waiters = names[room.pk, False], names[room.pk, True]
        playing = Crowd(len(players), players[:NAMES_SHOWN])
        # With stakes, nobody may pick a moment to sit with, or avoid, a certain person.
        waiting = Crowd(len(waiters), [] if room.terms.has_stakes else waiters[:NAMES_SHOWN])
        refusal = entry_refusal(room, who)
        words = describe_entry_refusal(refusal, room, who) if refusal else ""
        terms = room.terms
        code = codes.get(room.pk) if terms.allows_company else None
        watch_url = reverse("watch", args=[code]) if code else ""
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

    rooms = list(Room.objects.filter(is_open=True))
    return [listing(room) for room in rooms]


def _who_is_where(viewer_id: int) -> tuple[dict[tuple[int, bool], list[str]], dict[int, str]]:
    """Return others' names by room and by whether they wait, and for each room a table to watch."""
    names, codes = defaultdict(list), {}
    is_gathering = Q(stage=Stage.GATHERING)
    tables = Table.objects.filter(
        is_gathering | has_players_at_play(), room__is_open=True, closed_at=None
    )
    fields = (
        "pk",
        "table__room",
        "table__stage",
        "table__code",
        "user__nickname",
        "user__username",
    )
    others = Q(table__in=tables) & ~Q(user=viewer_id)
    seats = Seat.objects.filter(others).values_list(*fields, "is_joining")
    places = Place.objects.filter(others).values_list(*fields, Value(True))
    for _pk, room_id, stage, code, nickname, username, is_joining in sorted(
        seats.union(places, all=True), reverse=True
    ):
        names[room_id, is_joining or stage == Stage.GATHERING].append(nickname or username)
        if stage != Stage.GATHERING:
            codes[room_id] = code
    return names, codes


def with_people(listings: list[Listing]) -> list[Listing]:
    """Return the rooms that have anyone in them: first where most wait, then where most play."""
    occupied = [each for each in listings if each.playing.size or each.waiting.size]
    return sorted(
        occupied, key=lambda each: (bool(each.refusal), -each.waiting.size, -each.playing.size)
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
