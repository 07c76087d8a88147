"""A player's public page."""

from datetime import datetime
from typing import Final

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.access import user_of
from accounts.models import User
from accounts.services.friends import ties_of
from accounts.services.ratings import rating_of
from common.paging import page_of
from economy.ledger import wallet_of
from economy.statement import totals_over_time
from games.history.charts import dated_chart
from games.history.leaders.seasons import honours_of
from games.history.rounds.lookups import find_player
from games.history.rounds.player_rounds import history_rows, played_by
from games.history.statistics import statistics_of
from games.series.models import Tally
from games.tables.lobby.climb import climb_at

ROWS_SHOWN: Final = 10
POINTS_CHARTED: Final = 100


@require_safe
def profile(request: HttpRequest, user_id: int) -> HttpResponse:
    player, viewer = find_player(request, user_id), user_of(request)
    context = {
        "player": player,
        "tie": ties_of(viewer).get(player.pk, "") if viewer and viewer != player else "",
        "climb": climb_at(rating_of(player.pk)),
        "honours": honours_of(player),
        "coins": wallet_of(player.pk).total,
        "tally": Tally.objects.filter(user=player).first() or Tally(),
        "statistics": statistics_of(player, viewer),
        "rows": list(history_rows(played_by(player, viewer).order_by("-round_id")[:ROWS_SHOWN])),
        "page": page_of(request, player.rating_changes.all(), ROWS_SHOWN),
        "rating_chart": dated_chart(_ratings_over_time(player)),
        # The chart would show what the wallet does, which is its owner's alone.
        "coin_chart": player == viewer and dated_chart(totals_over_time(player.pk, POINTS_CHARTED)),
    }
    return render(request, "history/profile.html", context)


def _ratings_over_time(player: User) -> list[tuple[datetime, int]]:
    changes = list(player.rating_changes.order_by("-pk")[:POINTS_CHARTED])[::-1]
    before = [(first.at, first.points_after - first.points) for first in changes[:1]]
    return [*before, *((each.at, each.points_after) for each in changes)]
