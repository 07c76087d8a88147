"""Signs that the site is, or is not, in order."""

from datetime import datetime, timedelta
from typing import Any, Final

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.tables.clock import now_ms
from games.tables.models import Table
from games.tables.store import presence, pulses
from shengji.console.models import HeadCount, TaskRun

IS_LIVE: Final = Q(closed_at=None, set_aside_at=None)
STUCK_MS: Final = 60_000
SET_ASIDE_SHOWN: Final = timedelta(days=7)
HEADS_KEPT: Final = timedelta(days=1)
SEEN_AT_INTERVAL: Final = timedelta(seconds=30)
TASK_GRACE: Final = timedelta(minutes=2)


_noted_at: dict[str, datetime] = {}


def live_tables() -> QuerySet[Table]:
    return Table.objects.filter(IS_LIVE)


def is_stuck() -> Q:
    """Match the tables that are a minute late for a timed action, or were lately set aside."""
    is_late = Q(due_at_ms__lt=now_ms() - STUCK_MS)
    return Q(closed_at=None) & (is_late | Q(set_aside_at__gt=timezone.now() - SET_ASIDE_SHOWN))


def count_heads() -> None:
    HeadCount.objects.create(people=presence.people_online(), tables=live_tables().count())
    HeadCount.objects.filter(at__lt=timezone.now() - HEADS_KEPT).delete()


def note_task(sender: Any, **_: Any) -> None:
    """Record that a task has run, but at most every 30 seconds, since some run very often."""
    now = timezone.now()
    if abs(now - _noted_at.get(sender.name, now - SEEN_AT_INTERVAL)) >= SEEN_AT_INTERVAL:
        TaskRun.objects.update_or_create(task=sender.name, defaults={"at": now})
        _noted_at[sender.name] = now


def overdue_tasks() -> list[tuple[str, datetime | None]]:
    """Return the late tasks, each with its last run.

    Time for which the site was down does not count.
    """
    runs = dict(TaskRun.objects.values_list("task", "at"))
    up_since = timezone.now() - timedelta(
        milliseconds=now_ms() - (pulses.up_since_ms() or now_ms())
    )
    schedule: dict[str, dict[str, Any]] = settings.CELERY_BEAT_SCHEDULE
    return [
        (entry["task"], runs.get(entry["task"]))
        for entry in schedule.values()
        if timezone.now() - max(up_since, runs.get(entry["task"], up_since))
        > timedelta(seconds=entry["schedule"]) + TASK_GRACE
    ]
