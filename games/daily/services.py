"""Making each day's deal, and seating a player at it."""

import secrets
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from datetime import date, timedelta
from typing import Final

import msgspec
from django.db.models import Exists, F, OuterRef

from accounts.services.club import site_today
from games.bots import daily, master
from games.daily.models import Attempt, Deal
from games.history.bot_jobs import run_job
from games.rules.refusals import Refused
from games.rules.shuffle import SEED_BYTES
from games.series.models import Status
from games.series.terms import Terms
from games.tables import services
from games.tables.engine.commands import SetUp
from games.tables.engine.refusals import TableReason
from games.tables.seating import open_set_deal
from games.tables.store import log

CANDIDATES: Final = 24
MASTERS_ATTEMPTS: Final = 3


def todays_deal() -> Deal:
    """Return today's deal, and make it now if the scheduled task has not."""
    today = site_today()
    return Deal.objects.filter(day=today).first() or _store(today, daily.choose_opening(_seeds()))


def prepare_deals() -> None:
    """Do one thing that is missing: `master`'s result for a deal, or tomorrow's deal."""
    today = site_today()
    unplayed = Deal.objects.filter(masters_points=None, masters_attempts__lt=MASTERS_ATTEMPTS)
    with suppress(BrokenExecutor):
        if master.IS_AVAILABLE and (deal := unplayed.order_by("day").last()):
            _play_as_master(deal)
        elif list(Deal.objects.filter(day__gte=today).values_list("day", flat=True)) == [today]:
            _store(today + timedelta(days=1), run_job(daily.choose_opening, _seeds()))


def _play_as_master(deal: Deal) -> None:
    row = Deal.objects.filter(day=deal.day, masters_points=None)
    claimed = row.filter(masters_attempts=deal.masters_attempts)
    if claimed.update(masters_attempts=F("masters_attempts") + 1):
        row.update(masters_points=run_job(daily.masters_points, deal.opening))


def _seeds() -> list[str]:
    return [secrets.token_hex(SEED_BYTES) for _ in range(CANDIDATES)]


def _store(day: date, opening: daily.Opening) -> Deal:
    """If two are made at once, the first stands."""
    stored = {"stored_opening": msgspec.to_builtins(opening)}
    return Deal.objects.get_or_create(day=day, defaults=stored)[0]


def seat_for_rank(deal: Deal, terms: Terms, user_id: int) -> None:
    """Begin the player's attempt, or go on with one that was broken off. Hold their seat's lock."""
    attempt = deal.attempts.filter(user=user_id).select_related("round").first()
    if attempt and attempt.round.status != Status.ABANDONED:
        raise Refused(TableReason.NOT_NOW)
    events = tuple(log.round_events(attempt.round_id)[1]) if attempt else deal.opening.events
    table = open_set_deal(terms, user_id, SetUp(deal.opening.deal, events))
    round_id = services.load(table.pk).known_round_id
    deal.attempts.update_or_create(user_id=user_id, defaults={"round_id": round_id})


def seat_for_practice(deal: Deal, terms: Terms, user_id: int) -> None:
    open_set_deal(terms, user_id, SetUp(*deal.opening))


def move_attempts(guest_id: int, user_id: int) -> None:
    """Give a guest's attempts to the account that they sign in to.

    Of two on one day the first begun stands, so that a guest's try is never a second chance. But a
    result that the account has already is kept.
    """
    guests, own = (Attempt.objects.filter(user=each) for each in (guest_id, user_id))
    earlier = guests.filter(deal=OuterRef("deal"), pk__lt=OuterRef("pk"))
    own.filter(Exists(earlier)).exclude(round__status=Status.COMPLETE).delete()
    guests.exclude(deal__in=own.values("deal")).update(user=user_id)
