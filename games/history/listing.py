"""A player's history, as a page and as a spreadsheet."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Final, NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.access import user_of
from accounts.models import User
from common.paging import page_of
from common.spreadsheets import csv_response
from games.history.filters import HistoryFilter
from games.history.finding import find_player
from games.history.words import seat_name
from games.rules.seats import partner_of, side_of
from games.series.access import is_open
from games.series.models import RoundPlayer
from games.series.worth import Ending
from games.tables.models import Room

ROWS_A_PAGE: Final = 30


class Row(NamedTuple):
    round_id: int
    at: datetime
    room: str
    decks: int
    partner: str
    role: str
    points: int | None
    result: str
    rating: int
    coins: int


def played_by(player: User, viewer: User | None) -> QuerySet[RoundPlayer]:
    played = RoundPlayer.objects.filter(is_open(viewer, "round__"), user=player)
    return played.select_related("round__series", "round__escape", "partner")


def rows_of(played: Iterable[RoundPlayer]) -> Iterator[Row]:
    rooms = {room.pk: str(room) for room in Room.objects.all()}
    for each in played:
        round_, score = each.round, each.round.score
        is_defender = score and side_of(each.seat) == side_of(score.banker)
        elsewhere = _("Tournament") if round_.series.tournament_id else _("Private table")
        yield Row(
            round_.pk,
            round_.started_at,
            rooms.get(round_.series.room_id or 0, elsewhere),
            round_.series.decks,
            seat_name(partner_of(each.seat), each.partner),
            "" if score is None else _("Defending") if is_defender else _("Attacking"),
            score.captured if score else None,
            _result_of(each),
            each.rating,
            each.coins,
        )


def _result_of(played: RoundPlayer) -> str:
    escape = getattr(played.round, "escape", None)
    has_escaped = escape is not None and escape.user_id == played.user_id
    if played.is_win is not None:
        result = _("Won") if played.is_win else _("Lost")
        return _("%s, then escaped") % result if has_escaped else result
    if escape:
        return _("Escape") if has_escaped else _("Another escaped")
    return _("Voided") if played.round.ending == Ending.VOID else _("Not played out")


@require_safe
def history(request: HttpRequest, user_id: int) -> HttpResponse:
    player = find_player(request, user_id)
    chosen = HistoryFilter(request.GET, played_by(player, user_of(request)))
    page = page_of(request, chosen.qs, ROWS_A_PAGE, key="round_id")
    context = {
        "player": player,
        "form": chosen.form,
        "page": page,
        "rows": list(rows_of(page.rows)),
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
    return csv_response(f"shengji-history-{player.pk}", heading, rows_of(played))
