"""The pages of a private table's host: opening it, changing its terms, and resuming a series."""

from contextlib import suppress

import msgspec
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from msgspec.structs import replace

from accounts.access import user_of
from accounts.services.users import get_or_create_player
from common.forms import form_methods, post_data
from games.rules.refusals import Refused
from games.series.access import open_series
from games.series.terms import Terms
from games.tables import resuming, seating, services
from games.tables.engine.commands import ChangeTerms
from games.tables.engine.state import Stage, TableState
from games.tables.forms.private import PRESETS, NewTableForm, TermsForm
from games.tables.models import LastTerms, Table
from games.tables.store import presence
from games.tables.views.guards import ask_before_ending, get_table_or_404, play_allowed_required
from games.tables.wording import FINISH_FIRST

TOO_FEW_SEATS = gettext_lazy("%d people are seated. Remove someone first, or keep more seats.")


@form_methods
@never_cache
@play_allowed_required
def new_table(request: HttpRequest) -> HttpResponse:
    last = LastTerms.objects.filter(user=request.user.pk or 0).first()
    terms = _preset(request) or (last.terms if last else None)
    form = NewTableForm(post_data(request), terms=terms, user=user_of(request))
    if form.is_valid():
        user, terms = get_or_create_player(request, form.nickname), form.series_terms()
        try:
            with seating.locked_seat(user.pk) as held:
                if held and (held.host, held.terms) == (user.pk, terms) and _is_in_use(held):
                    return redirect(Table.objects.get(pk=held.id))
                _remember(user.pk, terms)
                question = ask_before_ending(request, held)
                return question or redirect(seating.open_table(terms, user.pk))
        except Refused:
            form.add_error(None, FINISH_FIRST)
    shown = request.GET.get("preset", "" if last else "standard")
    context = {"form": form, "presets": PRESETS, "preset_shown": shown, "last": last}
    return render(request, "tables/new.html", context)


def _is_in_use(state: TableState) -> bool:
    """Whether the form that opened this table, sent again, should only lead back to it."""
    return state.stage is Stage.GATHERING or state.needs_explicit_leave


@form_methods
@never_cache
def change_terms(request: HttpRequest, code: str) -> HttpResponse:
    table = get_table_or_404(code)
    with suppress(Refused):
        state, user_id = services.load(table.pk), request.user.pk
        if user_id and state.terms.is_private and state.host == user_id and not state.is_in_series:
            presence.renew_seat(user_id)
            present = state.terms if state.stage is Stage.GATHERING else state.terms.for_rematch
            shown = _preset(request) or present
            if shown.variant == present.variant:
                shown = replace(shown, start=present.start)
            form = TermsForm(post_data(request), terms=shown)
            if form.is_valid() and form.series_terms().variant.seats < len(state.people):
                form.add_error("seats", TOO_FEW_SEATS % len(state.people))
            if not form.is_valid():
                context = {"form": form, "presets": PRESETS, "table": table}
                context["preset_shown"] = request.GET.get("preset")
                return render(request, "tables/new.html", context)
            if (terms := form.series_terms()) != present:
                services.submit(state, user_id, ChangeTerms(terms))
                _remember(user_id, terms)
            return redirect(table)
    context = {"table": table}
    return render(request, "tables/terms_fixed.html", context, status=409)


@require_POST
@play_allowed_required
def resume_series(request: HttpRequest, series_id: int) -> HttpResponse:
    user = user_of(request)
    series = get_object_or_404(open_series(user), pk=series_id)
    if user is None or (seat := resuming.seat_to_resume(series, user.pk)) is None:
        messages.error(request, _("That series cannot be resumed."))
        return redirect("series", series_id)
    with suppress(Refused), seating.locked_seat(user.pk) as held:
        is_there = held is not None and held.terms.resumed_id == series_id
        if is_there or not (held and held.needs_explicit_leave):
            question = None if is_there else ask_before_ending(request, held)
            return question or redirect(resuming.resume(series, user, seat))
    messages.error(request, FINISH_FIRST)
    return redirect("series", series_id)


def _preset(request: HttpRequest) -> Terms | None:
    preset = PRESETS.get(request.GET.get("preset", ""))
    return preset.terms if preset else None


def _remember(user_id: int, terms: Terms) -> None:
    """Where a game stood, and who sat where, belong to that evening alone."""
    stored = msgspec.to_builtins(replace(terms, start=None, bot_levels=(), bot_faces=()))
    LastTerms.objects.update_or_create(user_id=user_id, defaults={"stored_terms": stored})
