"""Asking the coach, and doing what was asked. The rows are the queue, so no request is lost."""

from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from datetime import timedelta
from itertools import pairwise
from typing import Final

import msgspec
from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import User
from games.bots import coach
from games.bots.processes import end_pool, interrupts_held, start_pool
from games.history.models import Review
from games.history.round_history import RoundHistory
from games.rules.cards import Cards
from games.rules.seats import Seat
from games.rules.state import Phase
from games.rules.views import SeatView, view_of
from games.series.models import Round

REVIEWS_AN_HOUR: Final = 20
MOST_ATTEMPTS: Final = 3
GIVEN_UP_AFTER: Final = timedelta(minutes=3)


class TooManyReviews(Exception):
    """The user has asked for as many reviews as an hour allows."""


def ask_for_review(round_: Round, seat: Seat, user: User) -> Review | None:
    """Queue a review, unless it exists. None while the user's last one is still in the queue.

    Each person has one place in it at a time, so nobody waits behind a pile of another's.
    """
    if review := round_.reviews.filter(seat=seat).first():
        return review
    with transaction.atomic():
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
        mine = Review.objects.filter(asked_by=user)
        if mine.filter(asked_at__gt=timezone.now() - timedelta(hours=1)).count() >= REVIEWS_AN_HOUR:
            raise TooManyReviews
        if _waiting().filter(asked_by=user).exists():
            return None
        return round_.reviews.get_or_create(seat=seat, defaults={"asked_by": user})[0]


def has_failed(review: Review) -> bool:
    is_given_up = review.attempts >= MOST_ATTEMPTS and not _under_way().filter(pk=review.pk)
    return review.remarks is None and is_given_up


def do_next_review() -> None:
    """Do the oldest review that waits.

    Only one runs at a time on the whole site, so that reviews never keep workers from the tables.
    """
    review = _waiting().order_by("asked_at").first()
    if review is None or _under_way():
        return
    row = Review.objects.filter(pk=review.pk)
    if row.filter(attempts=review.attempts).update(
        begun_at=timezone.now(), attempts=F("attempts") + 1
    ):
        try:
            # The server kills its bots' processes when it stops.
            with suppress(BrokenExecutor):
                remarks = _remarks_on(list(_decisions(RoundHistory(review.round), review.seat)))
                row.update(remarks=msgspec.to_builtins(remarks))
        finally:
            row.update(begun_at=None)


def _waiting() -> QuerySet[Review]:
    return Review.objects.filter(remarks__isnull=True, attempts__lt=MOST_ATTEMPTS)


def _under_way() -> QuerySet[Review]:
    return Review.objects.filter(remarks__isnull=True, begun_at__gt=timezone.now() - GIVEN_UP_AFTER)


def _decisions(history: RoundHistory, seat: Seat) -> Iterator[tuple[int, SeatView, Cards]]:
    for step, (before, after) in enumerate(pairwise(history.steps), 1):
        if before.turn == seat and before.phase is Phase.BURYING:
            yield step, view_of(before, seat), after.kitty
        elif before.turn == seat:
            play = (after.plays or after.tricks[-1].plays)[-1]
            yield step, view_of(before, seat), play.attempt or play.cards


def _remarks_on(decisions: list[tuple[int, SeatView, Cards]]) -> list[coach.Remark]:
    """Run the coach.

    A Celery worker runs it directly, since it cannot start a pool. A web process uses a pool, so
    that its sockets do not wait.
    """
    if settings.REDIS_URL:
        return coach.review(decisions)
    pool = start_pool(1)
    try:
        with interrupts_held():
            remarks = pool.submit(coach.review, decisions)
        return remarks.result(GIVEN_UP_AFTER.total_seconds())
    finally:
        end_pool(pool)
