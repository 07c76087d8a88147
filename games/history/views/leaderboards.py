"""The leaderboards' page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.history.leaderboards import leaders, place_of


@require_safe
def leaderboard(request: HttpRequest, by_coins: bool = False) -> HttpResponse:
    places = leaders(by_coins)
    is_missing = request.user.pk and all(place.user != request.user for place in places)
    if is_missing and (mine := place_of(request.user.pk or 0, by_coins)):
        places.append(mine)
    return render(request, "history/leaderboard.html", {"places": places, "by_coins": by_coins})
