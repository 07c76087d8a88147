"""The leaderboard for a period: `all`, `week`, `season`, or a season's number."""

from datetime import datetime
from typing import NamedTuple

from django.http import Http404

from games.history import leaderboards, seasons
from games.history.leaderboards import Place
from games.history.models import Season


class Board(NamedTuple):
    places: list[Place]
    season: Season | None = None
    since: datetime | None = None


def board_for(period: str, by_coins: bool, viewer_id: int | None = None) -> Board:
    """Return the first hundred and the viewer's own place, or raise `Http404`."""
    if period == "all":
        places = leaderboards.leaders(by_coins)
        is_missing = viewer_id and all(each.user.pk != viewer_id for each in places)
        mine = leaderboards.place_of(viewer_id or 0, by_coins) if is_missing else None
        return Board([*places, mine] if mine else places)
    season = None if period == "week" else _season_named(period)
    since = season.began_at if season else seasons.week_began_at()
    is_closed = season and season.closed_at
    table = (
        seasons.kept_table(season, by_coins)
        if season and is_closed
        else seasons.table_since(since, by_coins)
    )
    return Board(seasons.places_in(table, viewer_id), season, since)


def _season_named(period: str) -> Season:
    current = seasons.current_season()
    if period in ("season", str(current.number)):
        return current
    is_number = period.isascii() and period.isdigit() and len(period) < 9
    if season := Season.objects.filter(number=int(period) if is_number else 0).first():
        return season
    raise Http404
