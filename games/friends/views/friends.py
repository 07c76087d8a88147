"""The friends page, and its buttons, which a profile has too."""

from typing import Final

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import with_registered_user
from accounts.models import User
from accounts.services import friends
from accounts.services.club import admitted_players
from accounts.services.invitations import invited_to
from accounts.services.preferences import change_preferences
from accounts.services.sanctions import require_unsilenced
from common.refusals import NotAllowed, refusals_as_messages
from games.friends.listing import friends_of, have_met, players_called, recent_tablemates
from games.friends.views.invitations import private_table_of

MAX_SEARCH_LENGTH: Final = 150
ACTIONS: Final = {
    "ask": friends.ask,
    "accept": friends.accept,
    "end": friends.end,
    "block": friends.block,
    "unblock": friends.unblock,
}


@require_safe
@never_cache
@with_registered_user
def friends_page(request: HttpRequest, user: User) -> HttpResponse:
    ties, text = friends.ties_of(user), request.GET.get("name", "")[:MAX_SEARCH_LENGTH].strip()
    others = [user_id for user_id, tie in ties.items() if tie != "friend"]
    tied = list(User.objects.filter(pk__in=others).order_by("name_key"))
    table, _state = private_table_of(user) or (None, None)
    context = {
        "friends": friends_of(user),
        **{
            tie: [each for each in tied if ties[each.pk] == tie]
            for tie in ("asking", "asked", "blocked")
        },
        "text": text,
        "found": [(each, ties.get(each.pk, "")) for each in players_called(user, text)]
        if text
        else [],
        "tablemates": recent_tablemates(user, ties.keys()),
        "table": table,
        "invited": invited_to(user, table.get_absolute_url()) if table else (),
    }
    return render(request, "friends/friends.html", context)


@require_POST
@with_registered_user
def change_tie(request: HttpRequest, user: User, user_id: int) -> HttpResponse:
    other, name = get_object_or_404(User, pk=user_id, erased_at=None), request.POST.get("do", "")
    if name not in ACTIONS:
        raise Http404
    with refusals_as_messages(request):
        if name == "ask":
            require_unsilenced(user)
        is_member = admitted_players().filter(pk=other.pk).exists()
        if name == "ask" and not is_member:
            raise NotAllowed(_("Only another registered player can be your friend."))
        # The list of blocks would give away the name of any guest.
        if name == "block" and not (
            is_member or have_met(user, other) or other.pk in friends.ties_of(user)
        ):
            raise Http404
        ACTIONS[name](user, other)
    return redirect(other if "from_profile" in request.POST else "friends")


@require_POST
@with_registered_user
def appear_offline(request: HttpRequest, user: User) -> HttpResponse:
    change_preferences(user.pk, {"appear_offline": request.POST.get("on") == "1"})
    return redirect("friends")
