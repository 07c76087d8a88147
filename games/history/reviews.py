"""Asking the coach, and doing what was asked. The rows are the queue, so no request is lost."""

from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from datetime import timedelta
from itertools import pairwise
from typing import Final

import msgspec
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import User
from games.bots import coach
from games.bots.coach import Decision
from games.history.bot_jobs import GIVEN_UP_AFTER, run_job
from games.history.models import Review
from games.history.rounds.round_history import RoundHistory
from games.rules.seats import Seat
from games.rules.state import Phase
from games.rules.state import Round as RoundState
from games.rules.views import view_of
from games.series.models import Round
from games.tables.store import log

REVIEWS_AN_HOUR: Final = 20
MOST_ATTEMPTS: Final = 3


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
                decisions = list(_decisions(RoundHistory(review.round), review.seat))
                remarks = run_job(coach.review, decisions)
                row.update(remarks=msgspec.to_builtins(remarks))
        finally:
            row.update(begun_at=None)


def _waiting() -> QuerySet[Review]:
    return Review.objects.filter(remarks__isnull=True, attempts__lt=MOST_ATTEMPTS)


def _under_way() -> QuerySet[Review]:
    return Review.objects.filter(remarks__isnull=True, begun_at__gt=timezone.now() - GIVEN_UP_AFTER)


def _decisions(history: RoundHistory, seat: Seat) -> Iterator[Decision]:
    """Yield the seat's choices, but none that a set deal was given."""
    given = set_deal.given_steps if (set_deal := history.began.terms.set_deal) else 0
    dealt = iter(log.dealt_at_declarations(history.round.pk))
    for step, (before, after) in enumerate(pairwise(history.steps), 1):
        if before.phase is Phase.DEALING:
            decision = _declaring(step, before, after, seat, next(dealt, before.deal_size))
        else:
            decision = _moving(step, before, after) if before.turn == seat else None
        if decision and step > given:
            yield decision


def _declaring(
    step: int, before: RoundState, after: RoundState, seat: Seat, dealt: int
) -> Decision | None:
    """Return the seat's declaration, or its keeping quiet when the deal closed."""
    view = view_of(before, seat, dealt)
    if not view.offers or (view.standing and view.standing.seat == seat):
        return None
    if after.phase is not Phase.DEALING:
        return Decision(step, view, ())
    shown = after.declarations[-1]
    return Decision(step, view, shown.cards) if shown.seat == seat else None


def _moving(step: int, before: RoundState, after: RoundState) -> Decision:
    view = view_of(before, before.mover)
    if before.phase is Phase.BURYING:
        return Decision(step, view, after.kitty)
    if before.phase is Phase.EXCHANGING:
        has_exchanged = after.phase is Phase.BURYING
        return Decision(step, view, after.exchanges[-1].cards if has_exchanged else ())
    play = (after.plays or after.tricks[-1].plays)[-1]
    return Decision(step, view, play.attempt or play.cards)
