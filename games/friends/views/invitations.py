"""Inviting friends to one's table, and the invitations that show on every page."""

from contextlib import suppress
from typing import Final

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import with_registered_user
from accounts.models import User
from accounts.services.inbox import on_show
from accounts.services.invitations import invite, invited_to
from accounts.services.sanctions import require_unsilenced
from common.forms import form_methods
from common.refusals import NotAllowed, refusals_as_messages
from games.friends.listing import friends_of
from games.rules.refusals import Refused
from games.tables import services
from games.tables.engine.state import TableState
from games.tables.lobby import pairs
from games.tables.models import Seat, Table
from games.tables.store.lookups import table_of

MOST_SHOWN: Final = 2


class FriendForm(forms.Form):
    friend = forms.ModelChoiceField(User.objects.all())

    def chosen(self) -> User:
        if not self.is_valid():
            raise NotAllowed(_("You can invite only your friends."))
        friend: User = self.cleaned_data["friend"]
        return friend


def private_table_of(user: User) -> tuple[Table, TableState] | None:
    with suppress(Refused):
        if (table := table_of(user.pk)) and (state := services.load(table.pk)).terms.is_private:
            return table, state
    return None


@form_methods
@never_cache
@with_registered_user
def at_my_table(request: HttpRequest, user: User) -> HttpResponse:
    """Give the table's dialog its list. A post invites one friend, or opens the table to all."""
    held = private_table_of(user)
    if request.method == "POST":
        with refusals_as_messages(request):
            _act(request, user, held)
        return redirect("friends" if "from_page" in request.POST else "friends_at_table")
    context: dict[str, object] = {}
    if held:
        table, state = held
        context = {
            "friends": [each for each in friends_of(user) if each.user.pk not in state.everyone],
            "table": table,
            "invited": invited_to(user, table.get_absolute_url()),
            "is_host": state.host == user.pk,
            "is_open": Seat.objects.filter(user=user, is_open_to_friends=True).exists(),
        }
    return render(request, "friends/at_table.html", context)


def _act(request: HttpRequest, user: User, held: tuple[Table, TableState] | None) -> None:
    if held is None or held[0].code != request.POST.get("table"):
        raise NotAllowed(_("You are no longer at that table."))
    table, state = held
    is_closing = request.POST.get("open") == "0"
    if not is_closing:
        require_unsilenced(user)
    if "open" not in request.POST:
        friend = FriendForm(request.POST).chosen()
        invite(
            user, friend, lambda: _("%s invites you to a table.") % user, table.get_absolute_url()
        )
    elif state.host == user.pk:
        Seat.objects.filter(user=user, table=table).update(is_open_to_friends=not is_closing)
    else:
        raise NotAllowed(_("Only the host can open the table to their friends."))


@require_safe
@never_cache
@with_registered_user
def news(request: HttpRequest, user: User) -> HttpResponse:
    """Give the invitations on show and the inbox's count. Arriving answers an invitation."""
    shown, table = on_show().filter(user=user), table_of(user.pk)
    if table and request.GET.get("at") == table.get_absolute_url():
        shown.filter(url=table.get_absolute_url()).update(is_read=True)
    return render(request, "friends/news.html", {"shown": shown.order_by("-pk")[:MOST_SHOWN]})


@require_POST
@with_registered_user
def answer(request: HttpRequest, user: User, message_id: int) -> HttpResponse:
    """Mark an invitation as read, and follow or decline it."""
    message = user.inbox.filter(pk=message_id)
    message.update(is_read=True)
    if "go" not in request.POST:
        for each in message:
            pairs.decline(each)
        return HttpResponse(status=204)
    return redirect(message.values_list("url", flat=True).first() or "inbox")
