"""A day's ranking, and one player's place and streak."""

from datetime import date, timedelta
from typing import Any, NamedTuple

from django.db.models import BigIntegerField, ExpressionWrapper, F, QuerySet
from django.db.models.functions import Coalesce

from accounts.models import User
from accounts.services.club import site_today
from games.daily.models import Attempt, Deal
from games.history.leaders.all_time import PLACES_SHOWN, ranked_players
from games.series.access import could_spoil
from games.series.models import Status


class Place(NamedTuple):
    rank: int
    user: User
    points: int | None
    """The attackers'. None for someone who could still be ranked, as is `round_id`."""
    gain_on_master: int | None
    round_id: int | None


class Ranking(NamedTuple):
    day: date
    size: int
    masters_points: int | None
    places: list[Place]


def ranking_of(day: date, viewer: User | None) -> Ranking:
    """Return the first hundred. Equal results share a rank, the earlier first."""
    if (deal := Deal.objects.filter(day=day).first()) is None:
        return Ranking(day, 0, None, [])
    best_first = "points" if deal.is_defending else "-points"
    top = _ranked(deal).select_related("user").order_by(best_first, "round__ended_at", "pk")
    attempts = list(top[:PLACES_SHOWN])
    points = [each.points for each in attempts]
    places = [_place(deal, points.index(each.points) + 1, each) for each in attempts]
    ranking = Ranking(day, _ranked(deal).count(), deal.masters_points, places)
    if not could_spoil(day, viewer):
        return ranking
    hidden = [each._replace(points=None, round_id=None) for each in places]
    return ranking._replace(masters_points=None, places=hidden)


class Standing(NamedTuple):
    place: Place
    size: int
    is_listed: bool
    """If not, as for a guest, the place is the one that they would have."""


def standing_of(deal: Deal, user: User | None) -> Standing | None:
    mine = user and finished(deal.attempts.filter(user=user)).select_related("user").first()
    if not mine:
        return None
    others = _ranked(deal).exclude(pk=mine.pk)
    ahead = others.filter(**{"points__lt" if deal.is_defending else "points__gt": mine.points})
    is_listed = _ranked(deal).filter(pk=mine.pk).exists()
    return Standing(_place(deal, ahead.count() + 1, mine), others.count() + 1, is_listed)


def streak_of(user: User) -> int:
    """Count the days in a row that they have finished, up to today or yesterday."""
    days = finished(user.daily_attempts.all()).order_by("-deal").values_list("deal", flat=True)
    streak, earliest = 0, site_today() - timedelta(days=1)
    for day in days:
        if day < earliest:
            break
        streak, earliest = streak + 1, day - timedelta(days=1)
    return streak


def finished(attempts: QuerySet[Attempt]) -> QuerySet[Any]:
    """Return those that were played out, each with the attackers' `points`."""
    kitty = F("round__kitty_points") * Coalesce("round__kitty_multiplier", 0)
    points = ExpressionWrapper(F("round__trick_points") + kitty, BigIntegerField())
    return attempts.filter(round__status=Status.COMPLETE).annotate(points=points)


def _ranked(deal: Deal) -> QuerySet[Any]:
    return finished(deal.attempts.filter(user__in=ranked_players()))


def _place(deal: Deal, rank: int, attempt: Any) -> Place:
    points = attempt.points
    return Place(rank, attempt.user, points, deal.gain_on_master(points), attempt.round_id)
