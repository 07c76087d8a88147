"""Guests who never stop to think, each against three `master` bots, on one web process."""

import argparse
import asyncio
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Final

import requests
from prometheus_client.parser import text_string_to_metric_families

from benchmarks.harness.crowd import Crowd
from benchmarks.harness.served_site import site
from benchmarks.harness.servers import Server
from games.bots.master import search

TOKEN: Final = "benchmark"
WARM_UP_SECONDS: Final = 20
MOST_STAND_INS: Final = 0.05


def new_browser() -> requests.Session:
    browser = requests.Session()
    browser.trust_env = False
    return browser


def open_table(url: str, decks: int) -> tuple[str, list[str]]:
    """Return its code, and its guest's session."""
    with new_browser() as browser:
        browser.get(url)
        token = browser.cookies["shengji_csrf"]
        form = {"bots": "master", "decks": decks, "csrfmiddlewaretoken": token}
        page = browser.post(f"{url}/play/", form)
        page.raise_for_status()
        return page.url.split("/")[-2], [browser.cookies["shengji_session"]]


def counts(url: str) -> Counter[str]:
    """Return the decisions by level, and the fallbacks by cause."""
    with new_browser() as browser:
        text = browser.get(f"{url}/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text
    return Counter(
        {
            label: int(sample.value)
            for family in text_string_to_metric_families(text)
            if family.name in ("shengji_bot_decisions", "shengji_bot_fallbacks")
            for sample in family.samples
            for label in sample.labels.values()
        }
    )


async def measure(server: Server, tables: int, decks: int, seconds: int) -> bool:
    url = server.url.replace("ws", "http")
    crowd = Crowd(dict(open_table(url, decks) for _ in range(tables)), [server.url])
    tasks = [*await crowd.gather(), asyncio.create_task(crowd.play(moves_a_second=100))]
    await asyncio.sleep(WARM_UP_SECONDS)
    before, cpu_ms = counts(url), server.cpu_ms()
    await asyncio.sleep(seconds)
    made, cores = counts(url) - before, (server.cpu_ms() - cpu_ms) / 1000 / seconds
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
    moves, cut_short = made.pop("master"), made.pop("deadline", 0)
    stand_ins = sum(count for cause, count in made.items() if cause != "club")
    print(
        f"{moves} decisions: {stand_ins / moves:.1%} by a stand-in, and {cut_short / moves:.1%}"
        f" cut short, on {cores:.2f} cores"
    )
    return stand_ins / moves < MOST_STAND_INS


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.bot_tables", description=__doc__)
    parser.add_argument("--tables", type=int, default=15)
    parser.add_argument("--decks", type=int, choices=(2, 3, 4), default=2)
    parser.add_argument("--seconds", type=int, default=120)
    options = parser.parse_args()
    search.warm_up()
    with (
        tempfile.TemporaryDirectory() as name,
        site(Path(name), 0, on_postgresql=False, SHENGJI_METRICS_TOKEN=TOKEN) as (server, _),
    ):
        return int(not asyncio.run(measure(server, options.tables, options.decks, options.seconds)))


if __name__ == "__main__":
    sys.exit(main())
