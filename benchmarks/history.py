"""Pages and tasks at 10,000 stored rounds and at 100,000: `python -m benchmarks.history`.

The same 400 players play 1,000 rounds a day, and the one whose pages are timed is in a tenth.
"""

import statistics
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any, Final

import time_machine

from benchmarks.harness.scratch_site import run_and_exit

DAYS: Final = (10, 100)
ROUNDS_A_DAY: Final = 1000
ROUNDS_AN_HOUR: Final = 40
TRIES: Final = 15
MOST_GROWTH: Final = 2
NOISE_MS: Final = 2
PATHS: Final = (
    "/lobby/",
    "/players/1/",
    "/players/1/rounds/",
    "/players/1/rounds/?decks=2&result=won&before=5000",
    "/wallet/",
    "/leaderboards/rating/",
    "/leaderboards/coins/",
    "/leaderboards/coins/?period=week",
    "/leaderboards/coins/?period=season",
    "/api/v1/rounds/",
    "/api/v1/series/",
    "/api/v1/players/",
    "/api/v1/me/statement/",
    "/admin/",
    "/admin/accounts/user/",
    "/admin/accounts/user/1/",
    "/admin/series/round/",
    "/admin/economy/transfer/",
    "/admin/history/season/",
)


def median_ms(work: Callable[[], object], prepare: Callable[[], object] = int) -> float:
    def once() -> float:
        prepare()
        started = time.process_time()
        work()
        return (time.process_time() - started) * 1000

    return statistics.median(once() for _ in range(TRIES))


def timings(users: Any) -> dict[str, float]:
    from django.conf import settings
    from django.test import Client

    from benchmarks.harness.stored_rounds import add_rounds
    from shengji.celery_app import app
    from shengji.console.models import Audit

    def get(path: str) -> None:
        if client.get(path).status_code != 200:
            raise RuntimeError(f"{path} failed")

    app.loader.import_default_modules()
    client = Client(headers={"Host": "localhost"})
    client.force_login(users[0])
    schedule: dict[str, dict[str, Any]] = settings.CELERY_BEAT_SCHEDULE
    tasks = {
        name: app.tasks[each["task"]] for name, each in schedule.items() if each["schedule"] >= 60
    }
    an_hour = partial(add_rounds, users, ROUNDS_AN_HOUR)
    found = {name: median_ms(task, an_hour) for name, task in tasks.items()}
    tasks["add_up_totals"]()
    if findings := Audit.objects.get().findings:
        raise RuntimeError(findings[0])
    return {path: median_ms(partial(get, path)) for path in PATHS} | found


def measure() -> bool:
    from django.core.management import call_command

    from benchmarks.harness.stored_rounds import add_players, add_rounds

    call_command("migrate", verbosity=0)
    users, measured = add_players(400), []
    users[0].is_staff = users[0].is_superuser = True
    users[0].save()
    # Both are measured on a Wednesday or a Tuesday, so that the week is about as full.
    with time_machine.travel(datetime(2030, 1, 6, 12, tzinfo=UTC)) as clock:
        for day in range(1, DAYS[-1] + 1):
            clock.shift(timedelta(days=1))
            add_rounds(users, ROUNDS_A_DAY)
            if day in DAYS:
                measured.append(timings(users))
    few, many = measured
    for name in few:
        print(f"{name:52} {few[name]:6.1f} ms {many[name]:6.1f} ms  x {many[name] / few[name]:.2f}")
    return all(many[name] <= max(NOISE_MS, MOST_GROWTH * few[name]) for name in few)


if __name__ == "__main__":
    run_and_exit(measure)
