"""A month of past deals, with how a player did in each."""

from calendar import Calendar
from datetime import date, timedelta
from typing import NamedTuple

from accounts.models import User
from accounts.services.club import site_today
from games.daily.models import Attempt, Deal
from games.daily.ranking import finished


class Day(NamedTuple):
    date: date
    has_deal: bool
    is_played: bool


class Month(NamedTuple):
    first: date
    weeks: list[list[Day | None]]
    """From Monday, with None for the days of other months."""
    earlier: date | None
    later: date | None
    """The nearest deals of other months."""


def month_of(day: date, user: User | None) -> Month:
    today, first = site_today(), day.replace(day=1)
    following = (first + timedelta(days=31)).replace(day=1)
    days = Deal.objects.filter(day__lt=today).order_by("day").values_list("day", flat=True)
    dealt = {today, *days.filter(day__gte=first, day__lt=following)}
    attempts = Attempt.objects.filter(user=user.pk if user else 0, deal__in=dealt)
    played = set(finished(attempts).values_list("deal", flat=True))
    weeks = [
        [
            Day(each, each in dealt, each in played) if first <= each < following else None
            for each in week
        ]
        for week in Calendar().monthdatescalendar(first.year, first.month)
    ]
    later = days.filter(day__gte=following).first() or (today if today >= following else None)
    return Month(first, weeks, days.filter(day__lt=first).last(), later)
