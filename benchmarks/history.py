"""History pages with 10,000 stored rounds and with 100,000: `python -m benchmarks.history`.

The same 400 players play them all, and the one whose pages are timed is in a tenth of them.
"""

import statistics
import time
from typing import Final

from benchmarks.scratch_site import run_and_exit

SIZES: Final = (10_000, 100_000)
TRIES: Final = 40
MOST_GROWTH: Final = 2


def measure() -> bool:
    from django.core.management import call_command
    from django.test import Client

    from benchmarks.stored_rounds import add_players, add_rounds

    call_command("migrate", verbosity=0)
    users = add_players(400)
    client = Client(headers={"Host": "localhost"})
    client.force_login(users[0])
    own = users[0].get_absolute_url()
    paths = [
        f"{own}rounds/",
        f"{own}rounds/?decks=2&result=won&before=5000",
        own,
        "/leaderboards/rating/",
        "/leaderboards/coins/",
        "/api/v1/rounds/",
    ]

    def time_ms(path: str) -> float:
        started = time.process_time()
        if client.get(path).status_code != 200:
            raise RuntimeError(f"{path} failed")
        return (time.process_time() - started) * 1000

    medians, stored = [], 0
    for size in SIZES:
        add_rounds(users, size - stored)
        stored = size
        medians.append([statistics.median(time_ms(path) for _ in range(TRIES)) for path in paths])
    for path, few, many in zip(paths, *medians, strict=True):
        print(f"{path:52} {few:6.1f} ms {many:6.1f} ms  x {many / few:.2f}")
    return all(many <= MOST_GROWTH * few for few, many in zip(*medians, strict=True))


if __name__ == "__main__":
    run_and_exit(measure)
