"""The organiser's pages."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.access import with_registered_user
from accounts.guards import unless_silenced
from accounts.models import User
from accounts.services.officials import DONE_ALREADY, DoneAlready
from common.forms import form_methods, post_data
from common.refusals import NotAllowed, refusals_as_messages
from games.tournaments.access import find_tournament_to_edit, find_tournament_to_run
from games.tournaments.forms.entries import PasteForm
from games.tournaments.forms.paste_preview import Preview, preview
from games.tournaments.forms.rulings import RULING_FORMS, MatchRulingForm, RemoveForm, RulingForm
from games.tournaments.forms.tournament import TournamentForm
from games.tournaments.models import Tournament
from games.tournaments.services import entering, organising
from games.tournaments.views.pages import with_tournament


@form_methods
@unless_silenced
@with_registered_user
def set_up(request: HttpRequest, user: User, tournament_id: int | None = None) -> HttpResponse:
    tournament = None if tournament_id is None else find_tournament_to_edit(user, tournament_id)
    return _set_up(request, user, tournament)


@form_methods
@unless_silenced
@with_registered_user
@with_tournament
def copy(request: HttpRequest, user: User, tournament: Tournament) -> HttpResponse:
    return _set_up(request, user, None, like=tournament)


def _set_up(
    request: HttpRequest, user: User, tournament: Tournament | None, like: Tournament | None = None
) -> HttpResponse:
    form = TournamentForm(post_data(request), user, tournament, like)
    would_lose_stakes = False
    if form.is_valid():
        try:
            if tournament is None:
                return redirect(organising.create(user, **form.settings()))
            reason, gives_up_stakes = form.cleaned_data.get("reason", ""), "give_up" in request.POST
            organising.edit(tournament.pk, user, reason, gives_up_stakes, **form.settings())
            return redirect(tournament)
        except organising.WouldLoseStakes:
            would_lose_stakes = True
        except NotAllowed as refusal:
            form.add_error(None, str(refusal))
    context = {"form": form, "tournament": tournament, "would_lose_stakes": would_lose_stakes}
    return render(request, "tournaments/set_up.html", context)


@form_methods
@unless_silenced
@with_registered_user
def paste(request: HttpRequest, user: User, tournament_id: int) -> HttpResponse:
    """Preview a pasted list, or add it.

    Adding takes the good lines as they were previewed, and leaves the bad ones in the box.
    """
    tournament, form = find_tournament_to_run(user, tournament_id), PasteForm(post_data(request))
    if tournament.pair_size == 1:
        form.fields["names"].label = _("One player on each line")
    read = preview(tournament, user, form.cleaned_data["names"]) if form.is_valid() else Preview([])
    if read.entries and request.POST.get("add") == read.digest:
        with refusals_as_messages(request):
            entering.name_players(tournament.pk, user, read.entries)
            added = ngettext("%d player added.", "%d players added.", read.player_count)
            messages.success(request, added % read.player_count)
            read = Preview([line for line in read.lines if line.fault])
            if not read.lines:
                return redirect(tournament)
            data = QueryDict(mutable=True)
            data["names"] = "\n".join(line.text for line in read.lines)
            form = PasteForm(data)
    context = {"tournament": tournament, "form": form, "preview": read}
    return render(request, "tournaments/paste.html", context)


@form_methods
@with_registered_user
def rule(request: HttpRequest, user: User, tournament_id: int, kind: str) -> HttpResponse:
    tournament = find_tournament_to_run(user, tournament_id)
    if kind not in RULING_FORMS:
        raise Http404
    return _rule(request, RULING_FORMS[kind](post_data(request), tournament, user))


@form_methods
@with_registered_user
def remove(request: HttpRequest, user: User, tournament_id: int, user_id: int) -> HttpResponse:
    tournament = find_tournament_to_run(user, tournament_id)
    if (competitor := tournament.competitors.filter(user=user_id).first()) is None:
        return redirect(tournament)
    return _rule(request, RemoveForm(post_data(request), tournament, user, competitor.user))


@form_methods
@with_registered_user
def rule_on_match(
    request: HttpRequest, user: User, tournament_id: int, match_id: int, form: type[MatchRulingForm]
) -> HttpResponse:
    tournament = find_tournament_to_run(user, tournament_id)
    match = get_object_or_404(tournament.matches, pk=match_id)
    if match.is_bye:
        raise Http404
    return _rule(request, form(post_data(request), tournament, user, match))


def _rule(request: HttpRequest, form: RulingForm) -> HttpResponse:
    try:
        if form.is_repeat():
            raise DoneAlready
        if form.is_valid():
            form.rule(form.request())
            return redirect(form.tournament)
    except DoneAlready:
        messages.info(request, DONE_ALREADY)
        return redirect(form.tournament)
    except NotAllowed as refusal:
        form.add_error(None, str(refusal))
    return render(request, "tournaments/ruling.html", {"tournament": form.tournament, "form": form})
