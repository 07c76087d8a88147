"""Weekly tournaments. Only the coming one stores the next date, and it creates its successor."""

from datetime import date, datetime, time, timedelta
from typing import Any, Final
from zoneinfo import ZoneInfo

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.services.inbox import tell
from accounts.services.sanctions import is_silenced
from games.tournaments.models import Tournament
from games.tournaments.services.locks import changing
from games.tournaments.services.notifications import entrant_ids, tell_of

WEEK: Final = timedelta(weeks=1)
MOST_UNPLAYED: Final = 4
COPIED: Final = (
    "name", "about", "organiser", "is_public", "format", "stages", "most_pairs", "stored_terms",
    "minutes", "allows_company", "fills_with_bots",
)  # fmt: skip


def weekly_from(starts_at: datetime, zone: str) -> dict[str, Any]:
    """Return the settings by which a tournament repeats at this time of day in that zone."""
    local = starts_at.astimezone(ZoneInfo(zone))
    return {"repeats_on": local.date() + WEEK, "repeats_at": local.time(), "repeats_in": zone}


def next_weekly(day: date, at: time, zone: str) -> datetime:
    """Return the first such time, from that day on in whole weeks, that is still to come."""
    start = datetime.combine(day, at, ZoneInfo(zone))
    while start <= timezone.now():
        # Python adds to the wall clock, so this keeps the local time.
        start += WEEK
    return start


def due_to_repeat() -> QuerySet[Tournament]:
    is_due = Q(starts_at__lte=timezone.now()) | Q(closed_at__isnull=False)
    return Tournament.objects.filter(is_due, repeats_on__isnull=False)


def repeat(tournament_id: int) -> None:
    with changing(tournament_id) as tournament:
        day, at = tournament.repeats_on, tournament.repeats_at
        if day and at and due_to_repeat().filter(pk=tournament_id).exists():
            tournament.repeats_on = None
            _open_next(tournament, next_weekly(day, at, tournament.repeats_in))


def _open_next(last: Tournament, starts_at: datetime) -> None:
    """Staff's rating and prizes are for one week, and entries too."""
    stages = last.weeks.exclude(pk=last.pk).order_by("-pk").values_list("stage", flat=True)
    is_forgotten = list(stages[:MOST_UNPLAYED]) == [0] * MOST_UNPLAYED and not entrant_ids(last)
    if is_forgotten or is_silenced(last.organiser_id):
        tell_of(last, [last.organiser_id], _("It no longer repeats. Copy it to begin again."))
        return
    coming = Tournament(
        **{name: getattr(last, name) for name in COPIED},
        starts_at=starts_at,
        repeats_on=starts_at.date() + WEEK,
        repeats_at=last.repeats_at,
        repeats_in=last.repeats_in,
        first_of_its_weeks_id=last.first_week_id,
    )
    coming.set_rated(False)
    coming.save_new()
    news = _("Next week's is open for entries.")
    tell(
        entrant_ids(last) | {last.organiser_id},
        lambda: f"{coming} · {news}",
        coming.invitation_url,
        sender=last.organiser,
    )
