"""The organiser's pages."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from accounts.access import registered_only, with_player
from accounts.models import User
from accounts.sanctions import in_good_standing
from common.posting import form_methods, posted
from games.tournaments import entering, organising
from games.tournaments.access import find_own_tournament
from games.tournaments.entry_views import telling_refusals
from games.tournaments.forms import PasteForm, TournamentForm
from games.tournaments.models import Tournament
from games.tournaments.pasting import preview
from games.tournaments.refusals import NotAllowed
from games.tournaments.ruling_forms import RULING_FORMS, CorrectionForm, RulingForm
from games.tournaments.rulings import Director
from games.tournaments.signals import set_up_by


@form_methods
@in_good_standing
@with_player
def set_up(request: HttpRequest, user: User, tournament_id: int | None = None) -> HttpResponse:
    tournament = None if tournament_id is None else find_own_tournament(request, tournament_id)
    form = TournamentForm(posted(request), user, tournament)
    if form.is_valid():
        try:
            if tournament:
                organising.edit(tournament.pk, **form.settings())
            saved = tournament or organising.create(user, **form.settings())
            saved.refresh_from_db()
            set_up_by.send(Tournament, user=user, tournament=saved)
            return redirect(saved)
        except NotAllowed as refusal:
            form.add_error(None, str(refusal))
    return render(request, "tournaments/set_up.html", {"form": form, "tournament": tournament})


@form_methods
@registered_only
def paste(request: HttpRequest, tournament_id: int) -> HttpResponse:
    """Adding takes the good lines, and leaves the bad ones in the box to be mended."""
    tournament, form = find_own_tournament(request, tournament_id), PasteForm(posted(request))
    lines = preview(tournament, form.cleaned_data["names"]) if form.is_valid() else []
    pairs = [line.pair for line in lines if line.pair]
    if pairs and "add" in request.POST:
        with telling_refusals(request):
            entering.name_pairs(tournament.pk, pairs)
            added = ngettext("%d pair added.", "%d pairs added.", len(pairs)) % len(pairs)
            messages.success(request, added)
            if not (left := "\n".join(line.text for line in lines if line.fault)):
                return redirect(tournament)
            data = QueryDict(mutable=True)
            data["names"] = left
            form, lines, pairs = PasteForm(data), preview(tournament, left), []
    context = {"tournament": tournament, "form": form, "lines": lines, "pairs": pairs}
    return render(request, "tournaments/paste.html", context)


@require_POST
@registered_only
def remove(request: HttpRequest, tournament_id: int, user_id: int) -> HttpResponse:
    tournament = find_own_tournament(request, tournament_id)
    with telling_refusals(request):
        entering.leave(tournament.pk, user_id)
    return redirect(tournament)


@require_POST
@registered_only
def start(request: HttpRequest, tournament_id: int) -> HttpResponse:
    tournament = find_own_tournament(request, tournament_id)
    with telling_refusals(request):
        organising.start_now(tournament.pk)
    return redirect(tournament)


@form_methods
@with_player
def rule(request: HttpRequest, user: User, tournament_id: int, kind: str) -> HttpResponse:
    tournament = find_own_tournament(request, tournament_id)
    if kind not in RULING_FORMS:
        raise Http404
    return _rule(request, user, tournament, RULING_FORMS[kind](posted(request), tournament))


@form_methods
@with_player
def correct(request: HttpRequest, user: User, tournament_id: int, match_id: int) -> HttpResponse:
    tournament = find_own_tournament(request, tournament_id)
    match = get_object_or_404(tournament.matches.exclude(table=None), pk=match_id)
    return _rule(request, user, tournament, CorrectionForm(posted(request), tournament, match))


def _rule(
    request: HttpRequest, user: User, tournament: Tournament, form: RulingForm
) -> HttpResponse:
    if form.is_valid():
        try:
            form.rule(Director(tournament.pk, user, form.cleaned_data["reason"]))
            return redirect(tournament)
        except NotAllowed as refusal:
            form.add_error(None, str(refusal))
    return render(request, "tournaments/ruling.html", {"tournament": tournament, "form": form})
