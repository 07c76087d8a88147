"""What a player posts from a tournament's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.access import with_registered_user
from accounts.guards import in_good_standing
from accounts.models import User
from common.refusals import NotAllowed, refusals_as_messages
from games.tournaments.forms.entries import EntryForm
from games.tournaments.models import Tournament
from games.tournaments.services import entering
from games.tournaments.views.pages import with_tournament


@require_POST
@in_good_standing
@with_registered_user
@with_tournament
def enter(request: HttpRequest, user: User, tournament: Tournament) -> HttpResponse:
    form = EntryForm(request.POST)
    with refusals_as_messages(request):
        if not form.is_valid():
            raise NotAllowed(form.errors["partner"][0])
        entering.enter(tournament.pk, user, form.cleaned_data["partner"])
    return redirect(tournament)


@require_POST
@in_good_standing
@with_registered_user
@with_tournament
def check_in(request: HttpRequest, user: User, tournament: Tournament) -> HttpResponse:
    with refusals_as_messages(request):
        entering.check_in(tournament.pk, user)
    return redirect(tournament)


@require_POST
@with_registered_user
@with_tournament
def check_out(request: HttpRequest, user: User, tournament: Tournament) -> HttpResponse:
    entering.check_out(tournament.pk, user.pk)
    return redirect(tournament)


@require_POST
@with_registered_user
@with_tournament
def leave(request: HttpRequest, user: User, tournament: Tournament) -> HttpResponse:
    with refusals_as_messages(request):
        entering.leave(tournament.pk, user.pk)
    return redirect(tournament if tournament.is_public else "tournaments")


@require_POST
@with_registered_user
@with_tournament
def decline(request: HttpRequest, user: User, tournament: Tournament) -> HttpResponse:
    with refusals_as_messages(request):
        entering.decline(tournament.pk, user.pk, for_good="for_good" in request.POST)
    return redirect(tournament)


@require_POST
@with_registered_user
@with_tournament
def allow_invitations(request: HttpRequest, user: User, tournament: Tournament) -> HttpResponse:
    entering.allow_invitations(tournament.pk, user)
    return redirect(tournament if tournament.is_public else "tournaments")
