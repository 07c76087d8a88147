"""A tournament as a file for a calendar."""

from datetime import UTC, timedelta
from typing import Final
from zoneinfo import ZoneInfo

import icalendar
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from common.links import url_for_others
from games.rules.results.series import PlannedRounds
from games.tournaments.models import Status, Tournament
from games.tournaments.views.pages import with_tournament

MINUTES_A_ROUND: Final = 15
USUAL_MATCH_MINUTES: Final = 60
USUAL_STAGES: Final = 3
"""These three are guesses, for how long to keep free."""


@require_safe
@never_cache
@with_tournament
def calendar_file(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Shengji//Tournament//EN")
    calendar.add("version", "2.0")
    calendar.add_component(_event(request, tournament))
    calendar.add_missing_timezones()
    name = f"shengji-tournament-{tournament.pk}.ics"
    return HttpResponse(
        calendar.to_ical(),
        content_type="text/calendar; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


def _event(request: HttpRequest, tournament: Tournament) -> icalendar.Event:
    """The weeks of a weekly event share one id, so that a later file replaces an earlier."""
    is_weekly = tournament.repeats_on is not None
    key = f"weekly-{tournament.first_week_id}" if is_weekly else tournament.pk
    start = tournament.starts_at.astimezone(ZoneInfo(tournament.repeats_in) if is_weekly else UTC)
    event = icalendar.Event()
    event.add("uid", f"tournament-{key}@{request.get_host()}")
    event.add("dtstamp", timezone.now())
    event.add("dtstart", start)
    event.add("duration", _likely_length(tournament))
    event.add("summary", tournament.name)
    event.add("description", tournament.about)
    event.add("url", url_for_others(request, tournament.get_absolute_url()))
    event.add("status", "CANCELLED" if tournament.status == Status.CANCELLED else "CONFIRMED")
    if is_weekly:
        event.add("rrule", {"freq": "weekly"})
    return event


def _likely_length(tournament: Tournament) -> timedelta:
    plan = tournament.terms.plan
    minutes = (
        MINUTES_A_ROUND * plan.rounds if isinstance(plan, PlannedRounds) else USUAL_MATCH_MINUTES
    )
    return timedelta(minutes=(tournament.minutes or minutes) * (tournament.stages or USUAL_STAGES))
