"""The checks that come before any page seats someone."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any, Final, cast

from allauth.core import ratelimit
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.log import log_response

from accounts.access import View, user_of
from accounts.guards import in_good_standing
from accounts.services.users import get_or_create_player
from games.rules.refusals import Refused
from games.series.terms import Terms
from games.tables.engine.state import Stage, TableState
from games.tables.middleware import give_pass
from games.tables.models import Table
from games.tables.seating import TooManyMoves, locked_seat
from games.tables.store.lookups import table_by_code, table_of
from games.tables.store.notices import is_maintenance
from games.tables.wording import FINISH_FIRST

FULL_FOR_SECONDS: Final = 30


def get_table_or_404(code: str) -> Table:
    if (table := table_by_code(code)) is None:
        raise Http404
    return table


def play_allowed_required(view: View) -> View:
    """Refuse a post that would seat someone in maintenance, while suspended, or too often.

    It also explains why no table was opened, if the site has too many moves to make.
    """

    @in_good_standing
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.method == "POST" and is_maintenance():
            return render(request, "tables/maintenance.html", status=409)
        if user_of(request) and (refusal := ratelimit.consume_or_429(request, action="new_table")):
            return cast("HttpResponseBase", refusal)
        if request.method == "POST":
            give_pass(request)
        try:
            return view(request, *args, **kwargs)
        except TooManyMoves:
            response = render(request, "tables/full.html", status=503)
            response["Retry-After"] = FULL_FOR_SECONDS
            # Django would log this as an error.
            log_response("No new table", response=response, request=request, level="warning")
            return response

    return guarded


def ask_before_ending(request: HttpRequest, held: TableState | None) -> HttpResponse | None:
    """Return a page that asks first, if taking another seat would end a series with bots.

    Our forms ask for that with the field `ask`. A program's post, which has none, goes through.
    """
    would_end = held and held.is_in_series and not held.needs_explicit_leave
    if not (would_end and "ask" in request.POST):
        return None
    fields = [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name not in ("ask", "csrfmiddlewaretoken")
    ]
    return render(
        request, "tables/end_series.html", {"fields": fields, "terms": held and held.terms}
    )


def seat_once(
    request: HttpRequest, open_table: Callable[[Terms, int], object], terms: Terms
) -> HttpResponse:
    """Open a table for the visitor. A second click leads back to the same table."""
    user = get_or_create_player(request)
    with suppress(Refused), locked_seat(user.pk) as held:
        if held and held.needs_explicit_leave:
            messages.error(request, FINISH_FIRST)
            return redirect("lobby")
        if held is None or held.terms != terms or held.stage is Stage.SERIES_OVER:
            if question := ask_before_ending(request, held):
                return question
            open_table(terms, user.pk)
    return redirect(table_of(user.pk) or "landing")
