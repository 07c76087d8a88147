"""A player's public page."""

from typing import Final

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.access import user_of
from accounts.models import Title, User
from accounts.services.ratings import rating_of, title_at
from common.paging import page_of
from economy.ledger import wallet_of
from economy.statement import totals_over_time
from games.history.charts import chart_of
from games.history.lookups import find_player
from games.history.player_rounds import played_by, rows_of
from games.history.seasons import honours_of
from games.series.models import Partnership, Tally

ROWS_SHOWN: Final = 10
POINTS_CHARTED: Final = 100
PARTNERS_SHOWN: Final = 5


@require_safe
def profile(request: HttpRequest, user_id: int) -> HttpResponse:
    player, viewer = find_player(request, user_id), user_of(request)
    rating, titles = rating_of(player.pk), list(Title.objects.all())
    title = title_at(titles, rating)
    partners = Partnership.objects.filter(user=player, partner__is_guest=False)
    context = {
        "player": player,
        "rating": rating,
        "title": title,
        "honours": honours_of(player),
        "next_title": next((t for t in titles if t != title and t.from_rating > rating), None),
        "coins": wallet_of(player.pk).total,
        "tally": Tally.objects.filter(user=player).first() or Tally(),
        "rows": list(rows_of(played_by(player, viewer).order_by("-round_id")[:ROWS_SHOWN])),
        "page": page_of(request, player.rating_changes.all(), ROWS_SHOWN),
        "rating_chart": chart_of([_ratings_over_time(player)]),
        # The chart would show what the wallet does, which is its owner's alone.
        "coin_chart": player == viewer and chart_of([totals_over_time(player.pk, POINTS_CHARTED)]),
        "partners": partners.select_related("partner").order_by(
            F("rounds") - 2 * F("won"), "-rounds", "partner_id"
        )[:PARTNERS_SHOWN],
    }
    return render(request, "history/profile.html", context)


def _ratings_over_time(player: User) -> list[int]:
    latest = player.rating_changes.order_by("-pk")[:POINTS_CHARTED]
    changes = list(latest.values_list("points_after", "points"))[::-1]
    return [changes[0][0] - changes[0][1], *(after for after, _ in changes)] if changes else []
