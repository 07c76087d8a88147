"""The leaders of all time, by the rating and the coins that they have."""

from typing import Any, Final, NamedTuple

from django.db.models import Exists, F, OuterRef, QuerySet, Sum

from accounts.models import RatingChange, Title, User
from accounts.services.club import admitted_players
from accounts.services.ratings import title_at

PLACES_SHOWN: Final = 100


class Place(NamedTuple):
    rank: int
    user: User
    title: Title | None
    score: int


def ranked_players() -> QuerySet[User]:
    """Return the players whom a leaderboard may list."""
    return admitted_players().filter(is_unranked=False)


def contenders(by_coins: bool) -> QuerySet[Any]:
    """Return the players who have played for rating or coins, each with a `score`.

    Frozen coins count.
    """
    players = ranked_players().annotate(points=F("rating__points"))
    if by_coins:
        return players.filter(tally__coin_rounds__gt=0).annotate(score=Sum("accounts__balance"))
    has_played = Exists(RatingChange.objects.filter(user=OuterRef("pk")))
    return players.filter(has_played).annotate(score=F("points"))


def leaders(by_coins: bool) -> list[Place]:
    """Return the top of a leaderboard. Equal scores share a rank."""
    top = list(contenders(by_coins).order_by("-score", "pk")[:PLACES_SHOWN])
    scores, titles = [each.score for each in top], list(Title.objects.all())
    return [
        Place(scores.index(each.score) + 1, each, title_at(titles, each.points or 0), each.score)
        for each in top
    ]


def place_of(user_id: int, by_coins: bool) -> Place | None:
    if (user := contenders(by_coins).filter(pk=user_id).first()) is None:
        return None
    ahead = contenders(by_coins).filter(score__gt=user.score).count()
    return Place(ahead + 1, user, title_at(list(Title.objects.all()), user.points or 0), user.score)
