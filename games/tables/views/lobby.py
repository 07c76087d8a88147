"""The lobby: the rooms, who is in them, and the way in."""

from collections import defaultdict
from datetime import timedelta
from typing import Final, NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import timeuntil_filter
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import user_of
from accounts.models import User
from accounts.services.sanctions import NO_PLAY, sanction_on
from accounts.services.users import identify
from economy.grants import offers_to
from economy.ledger import wallet_of
from games.rules.refusals import Refused
from games.tables.engine.state import Stage
from games.tables.house_rules import Words, describe_house
from games.tables.lobby.quick_match import quick_match
from games.tables.models import Room, Seat
from games.tables.services import finding_seat
from games.tables.store.admission import Bar, Entrant, bar_to, entrant
from games.tables.store.notices import is_maintenance, leads_to_play
from games.tables.views.held_seat import ask_before_ending
from games.tables.wording import FINISH_FIRST, describe_terms

NAMES_SHOWN: Final = 6
_ROUNDING_UP: Final = timedelta(seconds=59)


class Crowd(NamedTuple):
    size: int
    names: list[str]


class Listing(NamedTuple):
    room: Room
    terms: list[str]
    house_rules: list[Words]
    playing: Crowd
    waiting: Crowd
    watch_url: str
    bar: Bar | None
    bar_words: str


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    who = entrant(user)
    listings = _listings(who)
    context = {
        "coin_rooms": [each for each in listings if each.room.stake],
        "rated_rooms": [each for each in listings if each.room.rated and not each.room.stake],
        "practice_rooms": [each for each in listings if not each.room.terms.has_stakes],
        "why_no_play": _why_no_play(user),
        "offers": user and who.is_registered and offers_to(user.pk, wallet_of(user.pk)),
    }
    return render(request, "tables/lobby.html", context)


@require_POST
@leads_to_play
def play_in_room(request: HttpRequest, room_id: int) -> HttpResponse:
    room = get_object_or_404(Room, pk=room_id)
    who = entrant(user_of(request))
    try:
        if not request.user.is_authenticated and (bar := bar_to(room, who)):
            raise Refused(bar)
        user = identify(request)
        with finding_seat(user.pk) as held:
            is_here = held is not None and held.terms.room_id == room.pk
            question = None if is_here or bar_to(room, who) else ask_before_ending(request, held)
            return question or redirect(quick_match(room.pk, user))
    except Refused as refusal:
        reason = refusal.reason
        words = _bar_words(reason, room, who) if isinstance(reason, Bar) else FINISH_FIRST
        messages.error(request, words)
        return redirect("lobby")


def _why_no_play(user: User | None) -> str:
    if user and sanction_on(user.pk, *NO_PLAY):
        return _("You cannot play while you are suspended.")
    return _("Opens again after the maintenance.") if is_maintenance() else ""


def _listings(who: Entrant) -> list[Listing]:
    names, codes = defaultdict(list), {}
    seats = Seat.objects.filter(table__room__is_open=True).exclude(table__stage=Stage.SERIES_OVER)
    for room_id, stage, code, nickname, username in seats.order_by("-pk").values_list(
        "table__room", "table__stage", "table__code", "user__nickname", "user__username"
    ):
        names[room_id, stage == Stage.GATHERING].append(nickname or username)
        if stage != Stage.GATHERING:
            codes[room_id] = code

    def listing(room: Room) -> Listing:
        playing, waiting = (
            Crowd(len(crowd), crowd[:NAMES_SHOWN])
            for crowd in (names[room.pk, False], names[room.pk, True])
        )
        bar = bar_to(room, who)
        words = _bar_words(bar, room, who) if bar else ""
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
            bar,
            words,
        )

    return [listing(room) for room in Room.objects.filter(is_open=True)]


def _bar_words(bar: Bar, room: Room, who: Entrant) -> str:
    match bar:
        case Bar.CLOSED:
            return _("This room has closed.")
        case Bar.GUEST:
            return _("Sign up to play for rating and coins.")
        case Bar.WAIT:
            left = timeuntil_filter(who.waits_until and who.waits_until + _ROUNDING_UP)
            return _("You have left games early, and can play here again in %s.") % left
        case Bar.OWN_ROOM:
            return _("You set this room's terms, so another member of staff must agree first.")
        case Bar.FEW_COINS:
            return _("You need %s coins to enter.") % f"{room.entry_coins:,}"
        case Bar.MANY_COINS:
            return _("For players with at most %s coins.") % f"{room.max_coins:,}"
        case Bar.LOW_RATING:
            return _("You need a rating of %s to enter.") % room.min_rating
        case Bar.HIGH_RATING:
            return _("For players with a rating of at most %s.") % room.max_rating
