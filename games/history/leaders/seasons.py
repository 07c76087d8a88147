"""The leaders of a week or a season, by what they won in it. Nobody's rating or coins are reset."""

from collections import Counter
from datetime import datetime, time, timedelta
from typing import Final, NamedTuple

from django.core.cache import caches
from django.db import transaction
from django.db.models import Count, F, Q, QuerySet, Sum
from django.utils import timezone

from accounts.models import Title, User
from accounts.services.club import current_club
from accounts.services.ratings import title_at
from games.history.leaders.all_time import PLACES_SHOWN, Place, ranked_players
from games.history.models import Season, SeasonPlace
from games.series.access import rounds_open_to_staff
from games.series.models import Escape, RoundPlayer

WINNING_PLACES: Final = 3
MANY_RESULTS: Final = 20_000
CACHE_SECONDS: Final = 60
"""A period with many results is added up at most this often."""


class Standing(NamedTuple):
    rank: int
    user_id: int
    score: int


def current_season() -> Season:
    return Season.objects.filter(closed_at=None).first() or Season(number=1)


def week_began_at() -> datetime:
    """Return the start of Monday, in the site's time zone."""
    zone = current_club().zone
    today = timezone.localdate(timezone=zone)
    return datetime.combine(today - timedelta(days=today.weekday()), time(), zone)


def standings_since(since: datetime | None, by_coins: bool) -> list[Standing]:
    cache, key = caches["memory"], f"winnings:{since and since.timestamp()}:{by_coins}"
    if (scores := cache.get(key)) is None:
        scores, results = _winnings(since, timezone.now(), by_coins)
        if results > MANY_RESULTS:
            cache.set(key, scores, CACHE_SECONDS)
    return _ranked(scores)


def kept_standings(season: Season, by_coins: bool) -> list[Standing]:
    """Return a closed season's standings, less anyone since taken off the leaderboards."""
    places = season.places.filter(by_coins=by_coins, user__is_unranked=False)
    return [
        Standing(*row)
        for row in places.order_by("rank", "user").values_list("rank", "user", "score")
    ]


def places_in(standings: list[Standing], also_user_id: int | None = None) -> list[Place]:
    """Return the top of the standings, and this user's own line if it is further down."""
    lines = standings[:PLACES_SHOWN] + [
        each for each in standings[PLACES_SHOWN:] if each.user_id == also_user_id
    ]
    users = User.objects.annotate(points=F("rating__points")).in_bulk(
        [each.user_id for each in lines]
    )
    titles = list(Title.objects.all())
    return [
        Place(rank, users[user_id], title_at(titles, users[user_id].points or 0), score)
        for rank, user_id, score in lines
    ]


def winners_of(standings: list[Standing]) -> list[Standing]:
    return [each for each in standings if each.rank <= WINNING_PLACES and each.score > 0]


def honours_of(user: User) -> QuerySet[SeasonPlace]:
    won = SeasonPlace.objects.filter(
        user=user, user__is_unranked=False, rank__lte=WINNING_PLACES, score__gt=0
    )
    return won.select_related("season").order_by("-season", "by_coins")


def has_sealed_results() -> bool:
    """Whether some results are still secret, so that closing now would leave them in no season."""
    return RoundPlayer.objects.filter(round__is_sealed=True).exclude(rating=0).exists()


@transaction.atomic
def close_season(number: int, name: str, next_name: str) -> Season | None:
    """Keep the season's leaderboards and open the next. Return None if it is not the open one."""
    if number != current_season().number:
        return None
    season, _is_new = Season.objects.select_for_update().get_or_create(number=number)
    if season.closed_at:
        return None
    season.name, season.closed_at = name, timezone.now()
    season.save()
    Season.objects.create(number=number + 1, name=next_name, began_at=season.closed_at)
    SeasonPlace.objects.bulk_create(
        SeasonPlace(season=season, by_coins=by_coins, **line._asdict())
        for by_coins in (False, True)
        for line in _ranked(_winnings(season.began_at, season.closed_at, by_coins)[0])
    )
    return season


def _winnings(since: datetime | None, until: datetime, by_coins: bool) -> tuple[Counter[int], int]:
    """Return each player's net gain from play, and how many results went into it.

    A round counts when it ends, unless staff have reversed it. Grants and adjustments never count.
    """

    def within(field: str) -> Q:
        return Q(**{f"{field}__lte": until}) & (Q(**{f"{field}__gt": since}) if since else Q())

    column = "coins" if by_coins else "rating"
    rounds = rounds_open_to_staff().filter(within("ended_at"), reversed_at=None)
    results = RoundPlayer.objects.filter(round__in=rounds).exclude(**{column: 0})
    totals = list(results.values_list("user").annotate(Sum(column), Count("pk")))
    scores = Counter({user_id: int(score) for user_id, score, _count in totals})
    if not by_coins:
        # The penalty for leaving during a round is in that round's result already.
        escapes = Escape.objects.filter(within("at"), during_round=False, reversed_at=None)
        scores.subtract(dict(escapes.values_list("user").annotate(Sum("rating"))))
    return scores, sum(count for _user_id, _score, count in totals)


def _ranked(scores: Counter[int]) -> list[Standing]:
    """Equal scores share a rank."""
    listed = scores.keys() & set(ranked_players().values_list("pk", flat=True))
    ranks: dict[int, int] = {}
    return [
        Standing(ranks.setdefault(scores[user_id], place), user_id, scores[user_id])
        for place, user_id in enumerate(sorted(listed, key=lambda each: (-scores[each], each)), 1)
    ]
