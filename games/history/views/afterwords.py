"""What a table's result adds once its round is stored: the climb, or how a second try compares."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.access import user_of
from accounts.causes import round_cause
from accounts.models import RatingChange
from games.history.retries import comparison_of
from games.history.rounds.lookups import find_finished_round
from games.tables.lobby.climb import climb_at, reached_by


@require_safe
@never_cache
def afterword(request: HttpRequest, round_id: int) -> HttpResponse:
    round_, user = find_finished_round(request, round_id), user_of(request)
    if comparison := comparison_of(round_, user):
        return render(request, "history/after_retry.html", comparison)
    cause = round_cause(round_id, "settle")
    if not (user and (change := RatingChange.objects.filter(user=user, cause=cause).first())):
        raise Http404
    context = {"climb": climb_at(change.points_after), "reached": reached_by(change)}
    return render(request, "history/after_rated.html", context)
