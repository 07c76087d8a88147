"""Asking the coach, and doing what was asked. The rows are the queue, so no request is lost."""

from collections.abc import Iterator
from datetime import timedelta
from itertools import pairwise
from typing import Final

import msgspec
from django.conf import settings
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.bots import coach
from games.bots.processes import bot_pool, interrupts_held
from games.history.models import Review
from games.history.story import Story
from games.rules.cards import Cards
from games.rules.seats import Seat
from games.rules.state import Phase
from games.rules.views import SeatView, view_of
from games.series.models import Round

REVIEWS_AN_HOUR: Final = 20
MOST_ATTEMPTS: Final = 3
GIVEN_UP_AFTER: Final = timedelta(minutes=3)


def ask_for_review(round_: Round, seat: Seat, user: User) -> Review | None:
    """None if the user has asked for too many."""
    recent = Review.objects.filter(asked_by=user, asked_at__gt=timezone.now() - timedelta(hours=1))
    if recent.count() >= REVIEWS_AN_HOUR:
        return round_.reviews.filter(seat=seat).first()
    return round_.reviews.get_or_create(seat=seat, defaults={"asked_by": user})[0]


def has_failed(review: Review) -> bool:
    is_stale = review.begun_at is not None and review.begun_at < timezone.now() - GIVEN_UP_AFTER
    return review.remarks is None and review.attempts >= MOST_ATTEMPTS and is_stale


def do_reviews() -> None:
    """Each is claimed first, so that two workers never do the same."""
    while review := _waiting().order_by("asked_at").first():
        claim = _waiting().filter(pk=review.pk)
        if claim.update(begun_at=timezone.now(), attempts=F("attempts") + 1):
            remarks = _remarks_on(list(_decisions(Story(review.round), review.seat)))
            Review.objects.filter(pk=review.pk).update(remarks=msgspec.to_builtins(remarks))


def _waiting() -> QuerySet[Review]:
    is_free = Q(begun_at=None) | Q(begun_at__lt=timezone.now() - GIVEN_UP_AFTER)
    return Review.objects.filter(is_free, remarks__isnull=True, attempts__lt=MOST_ATTEMPTS)


def _decisions(story: Story, seat: Seat) -> Iterator[tuple[int, SeatView, Cards]]:
    for step, (before, after) in enumerate(pairwise(story.steps), 1):
        if before.turn == seat and before.phase is Phase.BURYING:
            yield step, view_of(before, seat), after.kitty
        elif before.turn == seat:
            play = (after.plays or after.tricks[-1].plays)[-1]
            yield step, view_of(before, seat), play.attempt or play.cards


def _remarks_on(decisions: list[tuple[int, SeatView, Cards]]) -> list[coach.Remark]:
    """A Celery worker thinks by itself, and cannot start a pool. A web process must not think."""
    if settings.REDIS_URL:
        return coach.review(decisions)
    with bot_pool(1) as pool:
        with interrupts_held():
            remarks = pool.submit(coach.review, decisions)
        return remarks.result()
