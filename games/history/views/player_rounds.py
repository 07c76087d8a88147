"""A player's history, as a page and as a spreadsheet."""

from typing import Final

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.access import user_of
from common.paging import page_of
from common.spreadsheets import csv_response
from games.history.filters import HistoryFilter
from games.history.rounds.lookups import find_player
from games.history.rounds.player_rounds import history_rows, played_by

ROWS_A_PAGE: Final = 30


@require_safe
def history(request: HttpRequest, user_id: int) -> HttpResponse:
    player = find_player(request, user_id)
    chosen = HistoryFilter(request.GET, played_by(player, user_of(request)))
    page = page_of(request, chosen.qs, ROWS_A_PAGE, key="round_id")
    context = {
        "player": player,
        "form": chosen.form,
        "page": page,
        "rows": list(history_rows(page.rows)),
    }
    return render(request, "history/history.html", context)


@require_safe
def history_csv(request: HttpRequest, user_id: int) -> StreamingHttpResponse:
    player = find_player(request, user_id)
    chosen = HistoryFilter(request.GET, played_by(player, user_of(request)))
    heading = [
        _("Round"), _("Time"), _("Room"), _("Decks"), _("Partner"), _("Side"),
        _("Attackers' points"), _("Result"), _("Rating"), _("Coins"),
    ]  # fmt: skip
    played = chosen.qs.order_by("-round_id").iterator()
    return csv_response(f"shengji-history-{player.pk}", heading, history_rows(played))
