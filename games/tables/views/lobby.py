"""The lobby: the rooms, who is in them, and the way in."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import user_of
from accounts.models import User
from accounts.services.sanctions import NO_PLAY, sanction_on
from accounts.services.users import get_or_create_player
from economy.ledger import wallet_of
from economy.services.grants import offers_to
from games.rules.refusals import Refused
from games.tables.lobby.climb import climb_at
from games.tables.lobby.crowds import entry_rules_revision
from games.tables.lobby.friends_tables import friends_tables
from games.tables.lobby.listings import by_crowd, describe_entry_refusal, listings_for
from games.tables.lobby.quick_match import quick_match
from games.tables.lobby.room_order import sections_for
from games.tables.models import Room
from games.tables.seating import locked_seat
from games.tables.store.admission import EntryRefusal, entrant, entry_refusal
from games.tables.store.notices import is_maintenance
from games.tables.views.guards import ask_before_ending, play_allowed_required
from games.tables.wording import FINISH_FIRST


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    who = entrant(user)
    listings = listings_for(who)
    context = {
        "friends_tables": friends_tables(user) if user and who.is_registered else [],
        "ladder": sections_for(listings, who),
        "by_crowd": by_crowd(listings),
        "has_people": any(each.playing.size or each.waiting.size for each in listings),
        "doors": entry_rules_revision([each.room for each in listings]),
        "entrant": who,
        "climb": who.is_registered and climb_at(who.rating),
        "why_no_play": _why_no_play(user),
        "offers": user and who.is_registered and offers_to(user.pk, wallet_of(user.pk)),
    }
    return render(request, "tables/lobby.html", context)


@require_POST
@play_allowed_required
def play_in_room(request: HttpRequest, room_id: int) -> HttpResponse:
    room = get_object_or_404(Room, pk=room_id)
    who = entrant(user_of(request))
    try:
        if not request.user.is_authenticated and (why_not := entry_refusal(room, who)):
            raise Refused(why_not)
        user = get_or_create_player(request)
        with locked_seat(user.pk) as held:
            is_here = held is not None and held.terms.room_id == room.pk
            question = (
                None if is_here or entry_refusal(room, who) else ask_before_ending(request, held)
            )
            return question or redirect(quick_match(room.pk, user, "with_bots" in request.POST))
    except Refused as refusal:
        reason = refusal.reason
        words = (
            describe_entry_refusal(reason, room, who)
            if isinstance(reason, EntryRefusal)
            else FINISH_FIRST
        )
        messages.error(request, words)
        return redirect("lobby")


def _why_no_play(user: User | None) -> str:
    if user and sanction_on(user.pk, *NO_PLAY):
        return _("You cannot play while you are suspended.")
    return _("Opens again after the maintenance.") if is_maintenance() else ""
