"""The leaderboards' page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.history.leaders.periods import board_for
from games.history.models import Season


@require_safe
def leaderboard(request: HttpRequest, by_coins: bool = False) -> HttpResponse:
    period = request.GET.get("period") or "all"
    context = {
        "board": board_for(period, by_coins, request.user.pk),
        "by_coins": by_coins,
        "period": period,
        "past_seasons": Season.objects.exclude(closed_at=None).order_by("-number"),
    }
    return render(request, "history/leaderboard.html", context)
