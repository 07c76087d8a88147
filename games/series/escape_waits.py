"""The growing wait before the next game with stakes, for those who keep leaving."""

from datetime import datetime, timedelta
from typing import Final

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.series.models import Escape

WAIT_MINUTES: Final = (0, 5, 15, 60, 240)
"""After the first escape within the memory, the second, and so on."""
MEMORY: Final = timedelta(days=7)


def next_wait_minutes(user_id: int) -> int:
    """Return the wait that one more escape would bring."""
    escapes = _escapes_of(user_id).filter(at__gt=timezone.now() - MEMORY)
    recent = escapes.filter(reversed_at=None).count()
    return WAIT_MINUTES[min(recent, len(WAIT_MINUTES) - 1)]


def next_wait(user_id: int) -> timedelta:
    return timedelta(minutes=next_wait_minutes(user_id) * settings.PACE)


def waits_until(user_id: int) -> datetime | None:
    running = _escapes_of(user_id).filter(waits_until__gt=timezone.now())
    return running.order_by("waits_until").values_list("waits_until", flat=True).last()


def _escapes_of(user_id: int) -> QuerySet[Escape]:
    """Return the user's escapes, with those of their deleted accounts."""
    earlier = User.predecessors.through.objects.filter(from_user=user_id).values("to_user")
    return Escape.objects.filter(Q(user=user_id) | Q(user__in=earlier))
