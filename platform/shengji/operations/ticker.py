"""Celery beat and its worker for a site with no broker: the same schedule, run on threads."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from django.db import connections

from shengji.celery_app import app

FIRST_RUN_SECONDS = 60
"""So that hourly tasks run on a site that is never up for an hour."""


def schedule() -> list[Callable[[], Awaitable[None]]]:
    """One endless job for each entry of the beat schedule."""
    app.loader.import_default_modules()
    return [
        partial(_repeat, entry["task"], entry["schedule"])
        for entry in app.conf.beat_schedule.values()
    ]


async def _repeat(task_name: str, seconds: float) -> None:
    await asyncio.sleep(min(seconds, FIRST_RUN_SECONDS))
    while True:
        await asyncio.to_thread(_run, task_name)
        await asyncio.sleep(seconds)


def _run(task_name: str) -> None:
    """Run a task on this thread. Celery logs a task's failure and does not raise it."""
    try:
        app.tasks[task_name].apply()
    finally:
        connections.close_all()
