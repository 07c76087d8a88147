"""Moving every tournament on: the start, each stage, the boards' lockstep, and the prizes.

Each step is a transaction of its own that looks at what is stored and does what is missing, so any
process may take the next, however many try, and whatever was cut short before.
"""

import logging
from datetime import UTC, datetime, timedelta
from typing import Final

from django.db.models import F, Min, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.series.services import unseal
from games.tables.clock import paced_ms
from games.tables.engine.standstill import covered_ms
from games.tables.engine.state import Stage
from games.tables.store import lags, pulses
from games.tables.store.notices import is_maintenance
from games.tournaments.models import Match, Status, Tournament
from games.tournaments.services.drawing import draw_stage
from games.tournaments.services.locks import locked
from games.tournaments.services.match_sync import sync_match
from games.tournaments.services.notifications import entrant_ids, tell_of
from games.tournaments.services.prizes import pay_prizes
from games.tournaments.services.repeating import due_to_repeat, repeat
from games.tournaments.services.starting import fault_at_start, seed_field

BREAK_SECONDS: Final = 30
LATECOMERS_SECONDS: Final = 10 * 60
"""How long an individual format that has too few players for a stage waits for more."""
APPEAL_SECONDS: Final = 10 * 60
"""How long the prizes wait after the last match, for any correction."""
LATEST_START: Final = timedelta(days=1)
LONGEST_PAUSE: Final = timedelta(days=14)
SEEN_AT_INTERVAL: Final = timedelta(seconds=10)

logger = logging.getLogger(__name__)


def advance_all() -> None:
    """Move every tournament on, except during an outage, when nobody could come to a table."""
    if pulses.up_since_ms() is None:
        return
    due = Tournament.objects.filter(closed_at=None, starts_at__lte=timezone.now())
    for step, tournaments in ((repeat, due_to_repeat()), (advance, due)):
        for tournament_id in list(tournaments.values_list("pk", flat=True)):
            try:
                step(tournament_id)
            except Exception:
                logger.exception("Tournament %s could not be moved on", tournament_id)


def advance(tournament_id: int) -> None:
    _keep_time(tournament_id)
    _sync_matches(tournament_id)
    with locked(tournament_id) as tournament:
        has_moved = tournament.closed_at is None and _move_on(tournament)
        if has_moved:
            tournament.save_revised()
    if has_moved:
        _sync_matches(tournament_id)


def _keep_time(tournament_id: int) -> None:
    """Move the stage's clock on past any outage, lag or maintenance, and end an overlong pause."""
    now, up_since_ms = timezone.now(), pulses.up_since_ms()
    up_since = datetime.fromtimestamp((up_since_ms or 0) / 1000, UTC)
    is_noted = Q(seen_at__gte=max(now - SEEN_AT_INTERVAL, up_since)) | Q(since=None)
    if up_since_ms is None or Tournament.objects.filter(is_noted, pk=tournament_id).exists():
        return
    with locked(tournament_id) as tournament:
        since = tournament.since or now
        if tournament.paused_at and now - tournament.paused_at > LONGEST_PAUSE:
            tournament.since, tournament.paused_at = since + (now - tournament.paused_at), None
        elif not tournament.paused_at:
            seen_at = max(since, tournament.seen_at or since)
            ran_from = max(seen_at, now if is_maintenance() else up_since)
            tournament.since = since + (ran_from - seen_at) + _lag_between(ran_from, now)
        tournament.seen_at = now
        if tournament.since != since:
            tournament.revision += 1
        tournament.save()


def _lag_between(start: datetime, end: datetime) -> timedelta:
    """Lag is stored some seconds after it happens, so the window trails by that much."""
    from_ms, until_ms = (round(1000 * at.timestamp()) - pulses.STALE_MS for at in (start, end))
    return timedelta(milliseconds=covered_ms(lags.recent(), from_ms, until_ms))


def _sync_matches(tournament_id: int) -> None:
    """Bring each undecided match up to date.

    A table in mid-round is read once, and then left alone until it is between rounds.
    """
    live = Match.objects.filter(tournament_id=tournament_id, is_decided=False)
    quiet = live.filter(table__stage=Stage.ROUND, table__base_seq=F("seen_seq"))
    for match_id in list(live.exclude(pk__in=quiet).values_list("pk", flat=True)):
        with locked(tournament_id) as tournament:
            if match := live.filter(pk=match_id).first():
                sync_match(tournament, match)


def _move_on(tournament: Tournament) -> bool:
    """Take the next step, and return whether there was one."""
    if tournament.status == Status.ENTERING:
        return _start(tournament)
    if _open_boards(tournament) or _cancel_if_neglected(tournament):
        return True
    if tournament.matches.filter(is_decided=False).exists():
        return False
    if tournament.status == Status.CANCELLED:
        tournament.closed_at = timezone.now()
    elif not tournament.is_between_stages:
        tournament.since = tournament.paused_at or timezone.now()
        tournament.is_between_stages = True
        if tournament.stage == tournament.stages:
            tournament.status = Status.FINISHED
    elif tournament.status == Status.FINISHED:
        return _close(tournament)
    else:
        return _has_waited(tournament, BREAK_SECONDS) and _draw_next(tournament)
    return True


def _draw_next(tournament: Tournament) -> bool:
    """Draw the next stage or, if there can be none, finish early."""
    if is_maintenance():
        return False
    if draw_stage(tournament):
        return True
    if tournament.takes_latecomers and not _has_waited(tournament, LATECOMERS_SECONDS):
        return False
    tournament.status, tournament.since = Status.FINISHED, timezone.now()
    return True


def _start(tournament: Tournament) -> bool:
    """Start the tournament if it is due. A field that is too small is waited for, for a day."""
    now = timezone.now()
    if now >= tournament.starts_at + LATEST_START:
        _cancel(tournament, _("It has been cancelled, because too few players checked in."))
        tournament.closed_at = now
        return True
    if now < tournament.starts_at or is_maintenance() or fault_at_start(tournament):
        return False
    seed_field(tournament)
    return draw_stage(tournament)


def _cancel_if_neglected(tournament: Tournament) -> bool:
    neglected = tournament.matches.filter(stopped_at__lt=timezone.now() - LONGEST_PAUSE)
    if tournament.status != Status.RUNNING or not neglected.exists():
        return False
    _cancel(tournament, _("It has been cancelled, because no ruling came in 14 days."))
    return True


def _cancel(tournament: Tournament, news: object) -> None:
    tournament.status, tournament.paused_at = Status.CANCELLED, None
    tell_of(tournament, entrant_ids(tournament) | {tournament.organiser_id}, news)


def _open_boards(tournament: Tournament) -> bool:
    """Open the boards that no table has still to play, which lets the next be dealt."""
    closed = tournament.boards.filter(is_open=False)
    matches = tournament.matches.filter(stage=tournament.stage)
    playing = matches.filter(is_decided=False, stopped_at=None)
    slowest = playing.aggregate(played=Min("rounds_played"))["played"]
    done = closed if slowest is None else closed.filter(number__lte=slowest)
    if (latest := done.last()) is None:
        return False
    done.update(is_open=True)
    unseal(matches.exclude(series=None).values_list("series", flat=True), latest.number)
    return True


def _close(tournament: Tournament) -> bool:
    if tournament.prizes:
        if not _has_waited(tournament, APPEAL_SECONDS):
            return False
        pay_prizes(tournament)
    tournament.closed_at, tournament.paused_at = timezone.now(), None
    return True


def _has_waited(tournament: Tournament, seconds: int) -> bool:
    waited = timezone.now() - (tournament.since or tournament.starts_at)
    return not tournament.paused_at and waited >= timedelta(milliseconds=paced_ms(seconds))
