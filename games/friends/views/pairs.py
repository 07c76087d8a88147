"""The page on which two friends agree to enter a room as partners."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.access import with_registered_user
from accounts.models import User
from common.forms import form_methods
from common.refusals import refusals_as_messages
from games.friends.listing import friends_of
from games.friends.views.invitations import FriendForm
from games.tables import seating
from games.tables.lobby import pairs
from games.tables.models import Room, Table
from games.tables.views.guards import ask_before_ending, play_allowed_required
from games.tables.wording import describe_terms


@form_methods
@never_cache
@with_registered_user
def pair_page(request: HttpRequest, user: User, room_id: int) -> HttpResponseBase:
    room = get_object_or_404(Room, pk=room_id)
    if request.method == "POST":
        return (_withdraw if "withdraw" in request.POST else _enter)(request, user, room)
    table = pairs.table_with_partner(room, user)
    if "unseated" in request.GET:
        # The pair's table has let them go: to another table, or because one of them has left.
        if table is None:
            messages.info(request, _("One of you has left, so your pair is no longer waiting."))
        return redirect(table or request.path)
    offers = pairs.open_offers().filter(room=room).select_related("asker", "partner")
    context = {
        "room": room,
        "term_labels": describe_terms(room.terms),
        "friends": friends_of(user),
        "mine": offers.filter(asker=user).first(),
        "theirs": list(offers.filter(partner=user)),
        "table": table,
    }
    return render(request, "friends/pair.html", context)


@play_allowed_required
def _enter(request: HttpRequest, user: User, room: Room) -> HttpResponse:
    table: Table | None = None
    with refusals_as_messages(request):
        friend, held = FriendForm(request.POST).chosen(), seating.seated_state(user.pk)
        if question := ask_before_ending(request, held):
            return question
        if "accept" in request.POST:
            table = pairs.accept(room.pk, user, friend)
        else:
            table = pairs.offer(room.pk, user, friend)
    return redirect(table or request.path)


def _withdraw(request: HttpRequest, user: User, room: Room) -> HttpResponse:
    with refusals_as_messages(request):
        pairs.withdraw(room.pk, user, FriendForm(request.POST).chosen())
    return redirect(request.path)
