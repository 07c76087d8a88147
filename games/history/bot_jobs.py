"""Running a long job of the bots' from a scheduled task."""

from collections.abc import Callable
from datetime import timedelta
from typing import Final, TypeVar

from django.conf import settings

from games.bots.processes import end_pool, interrupts_held, start_pool

Asked = TypeVar("Asked")
Answer = TypeVar("Answer")

GIVEN_UP_AFTER: Final = timedelta(minutes=3)


def run_job(job: Callable[[Asked], Answer], request: Asked) -> Answer:
    """Run a job that needs no Django. It raises `BrokenExecutor` if the server stops meanwhile.

    A Celery worker runs it directly, since it cannot start a pool. A web process uses a pool, so
    that its sockets do not wait.
    """
    if settings.REDIS_URL:
        return job(request)
    pool = start_pool(1)
    try:
        with interrupts_held():
            answer = pool.submit(job, request)
        return answer.result(GIVEN_UP_AFTER.total_seconds())
    finally:
        end_pool(pool)
