"""The list of tournaments, a tournament's page, and its results as a spreadsheet."""

from functools import wraps
from typing import Any, Final

from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.access import View, registered_user_of
from accounts.models import Sanction, User
from accounts.services.officials import may_decide
from accounts.services.sanctions import in_force
from common.paging import page_of
from common.spreadsheets import csv_response
from games.series.access import oversees_rounds
from games.tables.house_rules import describe_house
from games.tables.wording import describe_terms
from games.tournaments.access import (
    Uninvited,
    find_tournament,
    may_edit,
    may_run,
    remember_invitation,
    user_ids_with_stake,
)
from games.tournaments.forms.entries import EntryForm, InvitationForm
from games.tournaments.models import Competitor, Ruling, Status, Tournament
from games.tournaments.reminders import competitions_of
from games.tournaments.revisions import revision_of
from games.tournaments.services.entering import refusals_in
from games.tournaments.services.notifications import entrant_ids
from games.tournaments.services.starting import fault_at_start
from games.tournaments.standings import Standings
from games.tournaments.views.results_csv import results_of
from games.tournaments.views.results_table import ResultsTable

PAST_A_PAGE: Final = 20
MOST_COMING: Final = 200


def with_tournament(view: View) -> View:
    """Pass the view the tournament in place of its id.

    Someone not invited is asked for the code.
    """

    @wraps(view)
    def found(request: HttpRequest, *args: Any, tournament_id: int) -> HttpResponseBase:
        try:
            tournament = find_tournament(request, tournament_id)
        except Uninvited:
            return render(request, "tournaments/join.html", {"form": InvitationForm()}, status=403)
        return view(request, *args, tournament)

    return found


@require_safe
@never_cache
def tournaments(request: HttpRequest) -> HttpResponse:
    me = request.user.pk or 0
    mine = competitions_of(me)
    is_listed = Q(is_public=True) | Q(organiser=me) | Q(pk__in=mine.values("tournament"))
    listed = Tournament.objects.filter(is_listed).select_related("organiser")
    is_playing = Q(stage=0, competitors__has_entered=True) | Q(competitors__pair__seed__gt=0)
    listed = listed.annotate(players=Count("competitors", filter=is_playing))
    was_mine = Q(organiser=me) | Q(pk__in=mine.filter(has_entered=True).values("tournament"))
    past = listed.filter(Q(status=Status.FINISHED) | Q(was_mine, status=Status.CANCELLED))
    # A sanctioned organiser's words are shown only to those who have joined them.
    is_silenced = Q(organiser__in=in_force(*Sanction.Kind).values("user"), status=Status.ENTERING)
    coming = listed.filter(was_mine | ~is_silenced, status__in=(Status.ENTERING, Status.RUNNING))
    context = {
        "coming": coming.order_by("starts_at", "pk")[:MOST_COMING],
        "page": page_of(request, past, PAST_A_PAGE),
    }
    return render(request, "tournaments/list.html", context)


@require_safe
def join(request: HttpRequest) -> HttpResponse:
    form = InvitationForm(request.GET or None)
    if form.is_valid():
        if form.invited_to:
            remember_invitation(request, form.invited_to)
        return redirect(form.cleaned_data["code"])
    return render(request, "tournaments/join.html", {"form": form})


@require_safe
@never_cache
@with_tournament
def tournament_page(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.headers.get("X-Revision") == revision_of(tournament):
        return HttpResponse(status=204)
    user, standings = registered_user_of(request), Standings(tournament)
    me = tournament.competitors.filter(user=user).first() if user else None
    context: dict[str, Any] = {
        "tournament": tournament,
        "revision": revision_of(tournament),
        "term_labels": describe_terms(tournament.terms, of_each_match=True),
        "house_rules": describe_house(tournament.terms.house),
        **_powers(tournament, user),
        "organiser_plays": tournament.organiser_id in entrant_ids(tournament),
        "has_declined": user and refusals_in(tournament, user).exists(),
        "form": EntryForm(),
        "is_individual": tournament.format_rules.is_individual,
        "later_week_url": _later_week_url(tournament),
        "me": me,
        "my_pair": standings.pairs.get(me.pair_id or 0) if me else None,
        "rulings": _rulings(standings),
    }
    if tournament.stage:
        context |= _results(request, standings)
        context["sits_out"] = me is not None and _sits_out(standings, me)
    else:
        context |= _entries(standings, me, context["has_desk"])
    return render(request, "tournaments/tournament.html", context)


@require_safe
@never_cache
@with_tournament
def screen(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Show the pairings and standings in large type, and nothing that only the viewer may see."""
    if request.headers.get("X-Revision") == revision_of(tournament):
        return HttpResponse(status=204)
    standings = Standings(tournament)
    context = _results(request, standings) if tournament.stage else _entries(standings, None, False)
    context |= {"tournament": tournament, "revision": revision_of(tournament)}
    return render(request, "tournaments/screen.html", context)


def _powers(tournament: Tournament, user: User | None) -> dict[str, bool]:
    has_desk = may_run(tournament, user)
    return {
        "has_desk": has_desk,
        "may_edit": may_edit(tournament, user),
        "may_rule": user is not None
        and has_desk
        and may_decide(user, user_ids_with_stake(tournament)),
        "may_approve": oversees_rounds(user),
    }


def _sits_out(standings: Standings, me: Competitor) -> bool:
    present = (each for each in standings.matches if each.stage == standings.tournament.stage)
    return not any(me.pair_id in each.pair_ids and not each.is_bye for each in present)


def _later_week_url(tournament: Tournament) -> str:
    """An invitation to one week of a private event holds for the later ones."""
    if not (later := tournament.later_week):
        return ""
    return later.get_absolute_url() if tournament.is_public else later.invitation_url


def _entries(standings: Standings, me: Competitor | None, has_desk: bool) -> dict[str, Any]:
    """List the entries.

    Someone who has only been named is shown to the officials and their partner, and no other.
    """
    tournament = standings.tournament
    alone = tournament.competitors.filter(pair=None).select_related("user")
    entries = [list(pair.members.all()) for pair in standings.pairs.values()]
    entries += [[each] for each in alone]
    shown = [
        [each if has_desk or me in members or each.has_entered else None for each in members]
        for members in entries
    ]
    is_late = tournament.status == Status.ENTERING and timezone.now() >= tournament.starts_at
    return {
        "entries": [members for members in shown if any(members)],
        "fault": fault_at_start(tournament) if is_late else "",
    }


def _results(request: HttpRequest, standings: Standings) -> dict[str, Any]:
    tournament = standings.tournament
    needs_keys = not (tournament.is_public or oversees_rounds(registered_user_of(request)))
    sheet = ResultsTable(standings, needs_keys)
    stages = sorted({match.stage for match in standings.matches if any(match.pair_ids)})
    stage = next((each for each in stages if str(each) == request.GET.get("stage")), stages[-1])
    return {
        "sheet": sheet,
        "rows": (rows := sheet.rows()),
        "winners": [row.pair for row in rows if row.rank == 1 and row.is_placed],
        "stages": stages,
        "stage": stage,
        "matches": sheet.matches(stage),
        "ends_at": tournament.stage_ends_at,
        "away": standings.away if tournament.status == Status.RUNNING else (),
        "is_stopped": any(match.stopped_at for match in standings.matches),
    }


def _rulings(standings: Standings) -> list[tuple[Ruling, list[str]]]:
    """List the rulings, each with the pairs that it concerns."""
    log = standings.tournament.rulings.select_related("by", "match", "replaced", "substitute")
    return [
        (each, standings.side_names(each.match) if each.match else [str(pair or "")])
        for each in log
        for pair in [standings.pairs.get(each.pair_id or 0)]
    ]


@require_safe
@never_cache
@with_tournament
def results_csv(request: HttpRequest, tournament: Tournament) -> HttpResponseBase:
    heading, rows = results_of(Standings(tournament))
    return csv_response(f"shengji-tournament-{tournament.pk}", heading, rows)
