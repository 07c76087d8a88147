"""The replay's *Try again from here*."""

from functools import partial

from django import forms
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from games.history.retries import first_step_to_play, terms_to_retry
from games.history.rounds.lookups import find_round, find_round_history
from games.rules.seats import MOST_SEATS
from games.series.access import Access
from games.tables.engine.commands import SetUp
from games.tables.seating import open_set_deal
from games.tables.views.guards import play_allowed_required, seat_once


class PositionForm(forms.Form):
    step = forms.IntegerField(min_value=0)
    seat = forms.IntegerField(min_value=0, max_value=MOST_SEATS - 1)


@require_POST
@play_allowed_required
def try_again(request: HttpRequest, round_id: int) -> HttpResponse:
    """Staff who only oversee a private round may not, since the copy would be theirs to share."""
    (round_, access), form = find_round(request, round_id), PositionForm(request.POST)
    if access is not Access.WHOLE:
        raise Http404
    if not form.is_valid():
        raise BadRequest(form.errors.as_text())
    history, seat = find_round_history(round_), form.cleaned_data["seat"]
    if seat not in history.deal.variant.every_seat:
        raise BadRequest("the round has no such seat")
    if (step := first_step_to_play(history, form.cleaned_data["step"])) is None:
        raise BadRequest("nothing is left to play from that step")
    position = SetUp(history.deal, history.events_until(step))
    open_table = partial(open_set_deal, position=position)
    return seat_once(request, open_table, terms_to_retry(history, step, seat))
