"""The pages by which people come to a table. Play itself goes over the socket."""

from contextlib import suppress
from functools import partial

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import user_of
from accounts.services.users import get_or_create_player
from common.forms import form_methods, post_data
from games.rules.cards import rank_label
from games.rules.refusals import Refused
from games.rules.results.series import rank_of
from games.rules.seats import MOST_SEATS
from games.series.access import open_series
from games.tables import seating, services
from games.tables.clock import now_ms
from games.tables.engine import reseating
from games.tables.engine.decisions.seating import open_seats
from games.tables.engine.lesson import GUIDED_TERMS
from games.tables.engine.refusals import TableReason
from games.tables.forms.joining import CodeForm, SeatForm
from games.tables.forms.series import BotTableForm
from games.tables.house_rules import SEAT_NUMBERS, describe_rules
from games.tables.models import Table
from games.tables.resuming import seat_to_resume
from games.tables.store.lookups import table_of
from games.tables.store.roster import read_roster
from games.tables.views.guards import (
    ask_before_ending,
    get_table_or_404,
    play_allowed_required,
    seat_once,
)
from games.tables.views.table import draw_table
from games.tables.wording import FINISH_FIRST, describe_bot, describe_terms

SEAT_REFUSALS = {
    TableReason.SEAT_TAKEN.value: _("Someone has just taken that seat."),
    TableReason.NOT_NOW.value: _("That seat cannot be taken now. The table is as it shows here."),
    TableReason.SEATED_ELSEWHERE.value: FINISH_FIRST,
}


@require_POST
@play_allowed_required
def play_with_bots(request: HttpRequest) -> HttpResponse:
    form = BotTableForm(request.POST)
    if not form.is_valid():
        return render(request, "tables/no_such_game.html", {"form": form}, status=400)
    return seat_once(request, seating.open_bot_table, form.terms())


@require_POST
@play_allowed_required
def learn(request: HttpRequest) -> HttpResponse:
    return seat_once(request, partial(seating.open_table, is_practice=True), GUIDED_TERMS)


@require_safe
def find_table(request: HttpRequest) -> HttpResponse:
    form = CodeForm(request.GET or None)
    if form.is_valid():
        return redirect(form.cleaned_data["code"])
    return render(request, "tables/find.html", {"form": form})


@form_methods
@never_cache
def table_page(request: HttpRequest, code: str) -> HttpResponseBase:
    """Show the table to those who sit at it, and the invitation to anyone else."""
    table = get_table_or_404(code)
    # Loading refuses a table that has to be set aside.
    with suppress(Refused):
        if table == table_of(request.user.pk):
            return redirect(table) if request.method == "POST" else draw_table(request, table)
        state = services.load(table.pk)
        terms = state.terms
        if terms.match:
            return redirect("tournament", terms.match.tournament_id)
        if terms.has_stakes and not request.user.is_authenticated:
            return redirect_to_login(request.path)
        if terms.day and not terms.original_id:
            return redirect("daily_day", terms.day)
        if table.room_id or terms.is_solo:
            return redirect("lobby")
        if table.is_open:
            return _invitation(request, table)
        series = open_series(user_of(request)).filter(pk=state.series_id or 0).first()
        if series and seat_to_resume(series, request.user.pk or 0) is not None:
            return render(request, "tables/closed.html", {"series": series}, status=410)
    return render(request, "tables/closed.html", status=410)


@play_allowed_required
def _invitation(request: HttpRequest, table: Table) -> HttpResponse:
    form = SeatForm(post_data(request), user=user_of(request))
    if form.is_valid():
        user = get_or_create_player(request, form.nickname)
        try:
            with seating.locked_seat(user.pk) as held:
                if held is None or held.id != table.pk:
                    if question := ask_before_ending(request, held):
                        return question
                    seating.take_seat(table.pk, user.pk, form.cleaned_data["seat"])
        except Refused as refusal:
            if refusal.reason in SEAT_REFUSALS:
                form.add_error(None, SEAT_REFUSALS[refusal.reason])
        if not form.errors:
            return redirect(table)

    state = services.load(table.pk)
    people = read_roster(table.pk).people
    is_barred = state.is_barred(request.user.pk or 0, now_ms())
    free = [] if is_barred else open_seats(state)
    progress = reseating.progress_shown(state)
    seats = [
        {
            "number": seat,
            "person": people.get(state.people.get(seat, 0)),
            "bot": describe_bot(state.terms.face_at(seat)),
            "is_empty": state.seats[seat] is None,
            "is_open": seat in free,
            "name": SEAT_NUMBERS[seat],
            "level": rank_label(rank_of(progress.level_at(seat))),
        }
        for seat in state.every_seat
    ]
    may_grow = state.is_in_series and len(seats) < MOST_SEATS
    context = {
        "table": table,
        "form": form,
        "seats": seats,
        "term_labels": describe_terms(state.terms),
        "house_rules": describe_rules(state.terms),
        "has_room": bool(free),
        "is_barred": is_barred,
        "names_spectators": state.terms.names_spectators and not is_barred,
        "is_full": state.is_full and not (state.terms.is_finding_friends and may_grow),
        "terms": state.terms,
        "may_add_seat": len(seats) in free,
    }
    return render(request, "tables/invitation.html", context)
