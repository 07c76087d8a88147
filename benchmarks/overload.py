"""One web process under more than it can serve: `python -m benchmarks.overload pages|moves|tabs`.

It first measures what the process holds, and prints the load as a ratio to that.
"""

import argparse
import asyncio
import gc
import re
import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from itertools import cycle, islice, repeat
from pathlib import Path
from typing import Any, Final

from benchmarks.harness.crowd import Crowd, open_socket
from benchmarks.harness.served_site import SETTLING_SECONDS, site
from benchmarks.harness.servers import Server, allow_many_files
from benchmarks.harness.visitors import Answer, ask, ask_steadily

TABLES: Final = {"pages": 100, "moves": 1000, "tabs": 250}
USUAL_MOVES: Final = 30
"""A second, before and after the overload, and beside the pages and the tabs."""
MEASURING_SECONDS: Final = 10
RECOVERY_SECONDS: Final = 10
ANSWER_WITHIN_SECONDS: Final = 5
NORMAL_SECONDS: Final = 0.5
MOST_OF_A_CORE: Final = 0.2
PRACTICE: Final = "/rooms/7/play/"
A_TOKEN: Final = "t" * 32


class Run:
    def __init__(self, server: Server, seated: Any) -> None:
        self.server, self.crowd = server, Crowd(seated, [server.url])
        self.sessions = [each for four in seated.values() for each in four]
        self.code = next(iter(seated))
        self.misses: list[str] = []
        self._playing: asyncio.Task[None] | None = None

    def report(self, name: str, value: str, is_met: bool = True) -> None:
        print(f"{name:44} {value}{'' if is_met else '  MISSED'}", flush=True)
        if not is_met:
            self.misses.append(name)

    def cookies(self) -> Iterator[str]:
        return (f"shengji_session={each}" for each in cycle(self.sessions))

    def play(self, moves_a_second: float, think_seconds: float = 0) -> None:
        if self._playing:
            self._playing.cancel()
        self.crowd.latencies.clear()
        self._playing = asyncio.create_task(self.crowd.play(moves_a_second, think_seconds))

    def p99_seconds(self) -> float:
        """A move that is still unseen counts with its wait so far."""
        waiting = [time.perf_counter() - sent for sent, _seats in self.crowd.unseen.values()]
        return statistics.quantiles([*self.crowd.latencies, *waiting], n=100)[98]

    async def peak_memory_kb(self, seconds: float) -> float:
        sizes = []
        for _second in range(round(seconds)):
            await asyncio.sleep(1)
            sizes.append(self.server.memory_kb())
        return max(sizes)

    async def reloads(self, seconds: float) -> list[Answer]:
        """A seated player's own table page, and the probes, once a second."""
        url, cookie, path = self.server.url, next(self.cookies()), f"/t/{self.code}/"
        seat_pass = re.findall(rb"shengji_seat=\w+", (await ask(url, path, cookie)).head)[0]
        cookies = repeat(f"{cookie}; {seat_pass.decode()}")
        both = (ask_steadily(url, each, cookies, 1, seconds) for each in (path, "/readyz"))
        return [each for answers in await asyncio.gather(*both) for each in answers]

    def report_answers(self, name: str, answers: list[Answer], allowed: set[int]) -> None:
        statuses, slowest = (
            Counter(each.status for each in answers),
            max(a.seconds for a in answers),
        )
        is_met = statuses.keys() <= allowed and slowest < ANSWER_WITHIN_SECONDS
        self.report(name, f"{dict(statuses)}, the slowest in {slowest:.2f} s", is_met)

    async def overload(self, others: Any, seconds: int, most_p99_seconds: float) -> list[Answer]:
        before_kb, reloading = self.server.memory_kb(), asyncio.create_task(self.reloads(seconds))
        await asyncio.sleep(NORMAL_SECONDS)
        answers, peak_kb = await asyncio.gather(others, self.peak_memory_kb(seconds))
        p99 = self.p99_seconds()
        self.report("A move's p99", f"{p99:.2f} s", p99 < most_p99_seconds)
        self.report_answers("A seated player's page, and /readyz", await reloading, {200})
        growth = peak_kb / before_kb
        self.report("Memory", f"{peak_kb / 1000:.0f} MB, {growth:.2f} times", growth < 2)
        return list(answers)

    async def recover(self) -> None:
        self.play(USUAL_MOVES)
        await asyncio.sleep(RECOVERY_SECONDS)
        self.play(USUAL_MOVES)
        url = self.server.url
        answers = await ask_steadily(url, "/lobby/", self.cookies(), 2, 5)
        answers.append(await ask(url, "/play/", "a=b", A_TOKEN))
        p99, slowest = self.p99_seconds(), max(each.seconds for each in answers)
        is_normal = max(p99, slowest) < NORMAL_SECONDS and {a.status for a in answers} == {200, 302}
        self.report(
            "10 s after: a move's p99, the slowest page", f"{p99:.2f} s, {slowest:.2f} s", is_normal
        )


async def pages(run: Run, seconds: int) -> None:
    url, cookies, until = run.server.url, run.cookies(), time.perf_counter() + MEASURING_SECONDS

    async def one_after_another() -> int:
        count = 0
        while time.perf_counter() < until:
            count += (await ask(url, "/lobby/", next(cookies))).status == 200
        return count

    held = sum(await asyncio.gather(*(one_after_another() for _ in range(4)))) / MEASURING_SECONDS
    run.report("Lobbies a second: held, and asked for", f"{held:.0f}, {3 * held:.0f} (3 times)")
    run.play(USUAL_MOVES)
    answers = await run.overload(
        ask_steadily(url, "/lobby/", cookies, 3 * held, seconds), seconds, 1
    )
    run.report_answers("Lobbies", answers, {200, 503})
    await run.recover()


async def moves(run: Run, seconds: int) -> None:
    """The players think for just so long that a prompt server would be sent twice what it holds."""
    run.play(10_000)
    await asyncio.sleep(SETTLING_SECONDS)
    before = run.crowd.moves
    await asyncio.sleep(MEASURING_SECONDS)
    held = (run.crowd.moves - before) / MEASURING_SECONDS
    run.report("Moves a second: held, and asked for", f"{held:.0f}, {2 * held:.0f} (2 times)")
    run.play(10_000, think_seconds=TABLES["moves"] / (2 * held))
    opening = ask_steadily(run.server.url, "/play/", repeat("a=b"), 1, seconds, A_TOKEN)
    run.report_answers("New tables", await run.overload(opening, seconds, 3), {302, 503})
    await run.recover()


async def tabs(run: Run, seconds: int) -> None:
    """The lobby keeps changing, since a guest enters the practice room every 2 seconds."""

    async def cpu_share() -> float:
        cpu_ms = run.server.cpu_ms()
        await ask_steadily(run.server.url, PRACTICE, repeat("a=b"), 0.5, seconds, A_TOKEN)
        return (run.server.cpu_ms() - cpu_ms) / (1000 * seconds)

    async def keep_open(session: str) -> None:
        async with run.crowd.door:
            socket = await open_socket(f"{run.server.url}/ws/feed/?lobby", session)
        async for _message in socket:
            heard[session] += 1

    heard: Counter[str] = Counter()
    without = await cpu_share()
    listening = [asyncio.create_task(keep_open(each)) for each in islice(run.sessions, 1000)]
    await asyncio.sleep(MEASURING_SECONDS)
    share = await cpu_share() - without
    run.report(
        "Tabs, and the fewest changes that one heard",
        f"{len(heard):,}, {min(heard.values())}",
        len(heard) == len(listening),
    )
    run.report("The share of a core that they cost", f"{share:.3f}", share < MOST_OF_A_CORE)


async def measure(server: Server, seated: Any, kind: str, seconds: int) -> list[str]:
    await asyncio.sleep(SETTLING_SECONDS)
    run = Run(server, seated)
    await run.crowd.gather()
    # The client's own pauses would count as the server's.
    gc.disable()
    run.play(USUAL_MOVES)
    await {"pages": pages, "moves": moves, "tabs": tabs}[kind](run, seconds)
    lost = run.crowd.connections - len(run.crowd.players)
    run.report("Sockets lost", str(lost), not lost)
    return run.misses


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.overload", description=__doc__)
    parser.add_argument("kind", choices=TABLES)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--postgresql", action="store_true", help="with PostgreSQL and Redis")
    options = parser.parse_args()
    allow_many_files()
    with tempfile.TemporaryDirectory() as name:
        with site(Path(name), TABLES[options.kind], options.postgresql) as (server, seated):
            misses = asyncio.run(measure(server, seated, options.kind, options.seconds))
        if "ERROR" in (log := server.log.read_text()):
            raise RuntimeError(log)
    return int(bool(misses))


if __name__ == "__main__":
    sys.exit(main())
