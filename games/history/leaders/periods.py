"""The leaderboard for a period: `all`, `week`, `season`, or a season's number."""

import re
from datetime import datetime
from typing import NamedTuple

from django.http import Http404
from django.shortcuts import get_object_or_404

from games.history.leaders import all_time, seasons
from games.history.leaders.all_time import Place
from games.history.models import Season


class Board(NamedTuple):
    places: list[Place]
    season: Season | None = None
    since: datetime | None = None


def board_for(period: str, by_coins: bool, viewer_id: int | None = None) -> Board:
    """Return the first hundred and the viewer's own place, or raise `Http404`."""
    if period == "all":
        return Board(_of_all_time(by_coins, viewer_id))
    season = None if period == "week" else _season_named(period)
    since = season.began_at if season else seasons.week_began_at()
    if season and season.closed_at:
        standings = seasons.kept_standings(season, by_coins)
    else:
        standings = seasons.standings_since(since, by_coins)
    return Board(seasons.places_in(standings, viewer_id), season, since)


def _of_all_time(by_coins: bool, viewer_id: int | None) -> list[Place]:
    places = all_time.leaders(by_coins)
    if viewer_id is None or any(each.user.pk == viewer_id for each in places):
        return places
    mine = all_time.place_of(viewer_id, by_coins)
    return [*places, mine] if mine else places


def _season_named(period: str) -> Season:
    current = seasons.current_season()
    if period in ("season", str(current.number)):
        return current
    if not re.fullmatch("[0-9]{1,8}", period):
        raise Http404
    return get_object_or_404(Season, number=period)
