"""A club that arrives within a moment, from one address: guests, sign-ups and sign-ins."""

import argparse
import asyncio
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Final

import requests
from requests.adapters import HTTPAdapter, Retry

from benchmarks.harness.crowd import Crowd
from benchmarks.harness.served_site import site
from benchmarks.harness.servers import Server

PEOPLE: Final = 60
MOST_MB: Final = 600
PASSWORD: Final = "tractor-tractor"


def arrive(url: str, path: str, form: dict[str, str]) -> bool:
    """Whether they got in."""
    with requests.Session() as browser:
        browser.trust_env = False
        # A busy page tries again by itself after its Retry-After, and a form does not.
        browser.mount("http://", HTTPAdapter(max_retries=Retry(5, status_forcelist=[503])))
        browser.get(f"{url}/accounts/login/")
        page = browser.post(
            url + path, form | {"csrfmiddlewaretoken": browser.cookies["shengji_csrf"]}
        )
        return page.ok and ("/t/" in page.url or page.url.endswith("/lobby/"))


def megabytes(server: Server) -> float:
    """Of the server and its bots, with shared pages counted once."""
    return sum(each.memory_full_info().pss for each in server.family()) / 1e6


async def rush(server: Server, crowd: Crowd, path: str, forms: list[dict[str, str]]) -> bool:
    loop, url = asyncio.get_running_loop(), server.url.replace("ws", "http")
    crowd.latencies.clear()
    started, peak = time.perf_counter(), 0.0
    with ThreadPoolExecutor(PEOPLE) as pool:
        everyone = asyncio.gather(
            *(loop.run_in_executor(pool, arrive, url, path, f) for f in forms)
        )
        while not everyone.done():
            peak = max(peak, await asyncio.to_thread(megabytes, server))
            await asyncio.sleep(0.1)
    admitted, moves = sum(everyone.result()), crowd.latencies
    print(
        f"{path:18} {admitted} of {PEOPLE} in {time.perf_counter() - started:.1f} s, {peak:.0f} MB;"
        f" moves took {1000 * statistics.median(moves):.0f} ms, and {1000 * max(moves):.0f} at most"
    )
    return admitted == PEOPLE and peak < MOST_MB


async def measure(server: Server, seated: Any) -> bool:
    crowd = Crowd(seated, [server.url])
    tasks = [*await crowd.gather(), asyncio.create_task(crowd.play(moves_a_second=10))]
    await asyncio.sleep(5)
    names = [f"Member {number}" for number in range(10, 10 + PEOPLE)]
    sign_ups = [{"username": name, "password1": PASSWORD, "password2": PASSWORD} for name in names]
    sign_ins = [{"login": name, "password": PASSWORD} for name in names]
    results = [
        await rush(server, crowd, "/play/", [{}] * PEOPLE),
        await rush(server, crowd, "/accounts/signup/", sign_ups),
        await rush(server, crowd, "/accounts/login/", sign_ins),
    ]
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
    return all(results)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.arrivals", description=__doc__)
    parser.add_argument("--postgresql", action="store_true", help="with PostgreSQL and Redis")
    on_postgresql = parser.parse_args().postgresql
    with (
        tempfile.TemporaryDirectory() as name,
        site(Path(name), tables=10, on_postgresql=on_postgresql) as (server, seated),
    ):
        return int(not asyncio.run(measure(server, seated)))


if __name__ == "__main__":
    sys.exit(main())
