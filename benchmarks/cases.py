"""The console's players worth a look, at two sizes of history: `python -m benchmarks.cases`."""

import statistics
import time
from typing import Final

from benchmarks.harness.scratch_site import run_and_exit

SERIES: Final = (1_000, 10_000)
TRIES: Final = 40
MOST_GROWTH: Final = 2


def measure() -> bool:
    from django.core.management import call_command
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from accounts.models import User
    from benchmarks.harness.honest_club import HonestClub
    from games.series.models import Round
    from shengji.console.models import Case
    from shengji.console.screening.cases import screen

    call_command("migrate", verbosity=0)
    club, client = HonestClub(200, seed=1), Client(headers={"Host": "localhost"})
    client.force_login(User.objects.create_superuser("Keeper"))

    def time_ms() -> float:
        started = time.process_time()
        if client.get("/admin/console/case/").status_code != 200:
            raise RuntimeError("the page failed")
        return (time.process_time() - started) * 1000

    figures, stored = [], 0
    for size in SERIES:
        club.play(size - stored)
        stored, started = size, time.process_time()
        for user in club.users:
            screen(user)
        screening_ms = (time.process_time() - started) * 1000 / len(club.users)
        page_ms = statistics.median(time_ms() for _ in range(TRIES))
        with CaptureQueriesContext(connection) as queries:
            time_ms()
        figures.append((page_ms, len(queries)))
        listed = Case.objects.filter(weight__gt=0).count()
        print(
            f"{Round.objects.count():6} rounds, {listed} listed: "
            f"{page_ms:.1f} ms and {len(queries)} queries; screening {screening_ms:.1f} ms a player"
        )
    (few_ms, few_queries), (many_ms, many_queries) = figures
    return many_queries == few_queries and many_ms <= MOST_GROWTH * few_ms


if __name__ == "__main__":
    run_and_exit(measure)
