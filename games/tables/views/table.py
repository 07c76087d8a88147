"""The page that draws a table, for a seat or a spectator, and what it posts."""

from contextlib import suppress
from typing import Any, Final

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import user_of
from accounts.forms import GuestNameForm
from accounts.guards import in_good_standing
from accounts.services.users import get_or_create_player
from accounts.settings_form import PreferencesForm
from common.forms import form_methods, post_data
from common.links import qr_code_of, url_for_others
from economy.stakes import freeze_coins
from games.rules.refusals import Refused
from games.series.escape_waits import next_wait_minutes
from games.tables import services
from games.tables.engine.commands import GiveName
from games.tables.engine.refusals import TableReason
from games.tables.engine.state import Stage, TableState
from games.tables.forms.reports import ReportForm
from games.tables.house_rules import describe_rules
from games.tables.middleware import give_pass
from games.tables.models import Report, Table
from games.tables.models.chat import MAX_LINE_LENGTH, MAX_NOTE_LENGTH
from games.tables.store import chat
from games.tables.store.lookups import kept_table_of, table_of
from games.tables.views.guards import get_table_or_404
from games.tables.wording import BOT_NAMES, describe_set_deal, describe_terms

NAME_REFUSALS: Final[dict[str, Any]] = {
    TableReason.REMOVED: gettext_lazy("The host has removed you from this table."),
    TableReason.SEAT_TAKEN: gettext_lazy("Twenty spectators have given their names here already."),
}


def draw_table(request: HttpRequest, table: Table, watching: str = "") -> HttpResponse:
    """Render the table page. For someone without a seat, `watching` names the socket to open."""
    state, user = services.load(table.pk), user_of(request)
    terms = state.terms
    context = {
        "table": table,
        "is_watching": bool(watching),
        "socket_suffix": watching,
        "link": url_for_others(request, table.get_absolute_url()),
        "terms": terms,
        "term_labels": describe_terms(terms),
        "house_rules": describe_rules(terms),
        "freeze": freeze_coins(terms.stake),
        "wait_minutes": next_wait_minutes(user.pk) if user and terms.has_stakes else 0,
        "settings_form": PreferencesForm(user),
        "bot_names": BOT_NAMES,
        "is_practice": _is_practice(state),
        "terms_changes": state.hosting.terms_changes,
        "set_deal_name": terms.set_deal and describe_set_deal(terms.set_deal),
        "has_banner": watching or (user and kept_table_of(user.pk)),
        "reasons": Report.Reason.choices,
        "limits": {"line": MAX_LINE_LENGTH, "note": MAX_NOTE_LENGTH},
    }
    if not watching:
        give_pass(request)
    return render(request, "tables/table.html", context)


def _is_practice(state: TableState) -> bool:
    """Whether it is one person's own game against bots."""
    is_private = not state.is_in_room and state.terms.match is None
    return is_private and state.stage is not Stage.GATHERING and len(state.people) == 1


@require_safe
@cache_control(private=True, max_age=3600)
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    """Draw the table's link, for a friend in the same room to scan."""
    table = get_table_or_404(code)
    link = url_for_others(request, table.get_absolute_url())
    return HttpResponse(qr_code_of(link), content_type="image/svg+xml")


@require_safe
@never_cache
def watch(request: HttpRequest, code: str) -> HttpResponse:
    table = get_table_or_404(code)
    if table == table_of(request.user.pk):
        return redirect(table)
    with suppress(Refused):
        if table.is_open and not services.load(table.pk).terms.allows_company:
            raise Http404
        if table.is_open:
            return draw_table(request, table, watching="watch")
    return render(request, "tables/closed.html", status=410)


@form_methods
@never_cache
@in_good_standing
def give_name(request: HttpRequest, code: str) -> HttpResponse:
    """Make a spectator known to the players, so that they may speak or be shown a hand."""
    table = get_table_or_404(code)
    form = GuestNameForm(post_data(request), user=user_of(request))
    if form.is_valid():
        user = get_or_create_player(request, form.nickname)
        try:
            services.submit(services.load(table.pk), user.pk, GiveName())
        except Refused as refusal:
            if words := NAME_REFUSALS.get(refusal.reason):
                form.add_error(None, words)
        if not form.errors:
            return redirect("watch", table.code)
    return render(request, "tables/give_name.html", {"table": table, "form": form})


@require_POST
def report(request: HttpRequest, code: str) -> HttpResponse:
    table, form = get_table_or_404(code), ReportForm(request.POST)
    if not form.is_valid():
        return JsonResponse({"error": form.errors.as_text()}, status=400)
    try:
        chat.report(services.load(table.pk), request.user.pk or 0, **form.cleaned_data)
    except Refused as refusal:
        if refusal.reason is TableReason.TOO_CHATTY:
            return JsonResponse({"error": _("You have made too many reports today.")}, status=429)
        return JsonResponse({"error": _("You can report only a tablemate.")}, status=403)
    return HttpResponse(status=204)
