"""One web process under load from real sockets, beside a bare Channels relay."""

import argparse
import asyncio
import gc
import json
import statistics
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path
from typing import Any, Final

from websockets.asyncio.client import ClientConnection

from benchmarks.harness.crowd import Crowd, open_socket
from benchmarks.harness.served_site import BIN, ROOT, SETTLING_SECONDS, site, web_server
from benchmarks.harness.servers import (
    Server,
    allow_many_files,
)

WARM_UP_SECONDS: Final = 60
"""Long enough for the first deals, and for the hourly tasks' first run to be over."""
LOST_AFTER_SECONDS: Final = 60
"""An overloaded server answers late, which is not the same as never."""
RELAY_SECONDS: Final = 30
A_MOVE: Final = '{"type":"play","turn":100,"cards":"H5 H5","id":"0-00"}'


async def load(server: Server, seated: Any, rate: float, seconds: int) -> dict[str, Any]:
    await asyncio.sleep(SETTLING_SECONDS)
    idle_kb, crowd = server.memory_kb(), Crowd(seated, [server.url])
    sockets = await crowd.gather()
    # The client's own pauses would count as the server's.
    gc.disable()
    playing = asyncio.create_task(crowd.play(rate))
    await asyncio.sleep(WARM_UP_SECONDS)
    crowd.latencies.clear()
    moves, cpu_ms, memory_mb = -crowd.moves, -server.cpu_ms(), []
    for _tenth in range(10):
        await asyncio.sleep(seconds / 10)
        memory_mb.append(round(server.memory_kb() / 1000, 1))
    moves, cpu_ms = moves + crowd.moves, cpu_ms + server.cpu_ms()
    playing.cancel()
    deadline = time.perf_counter() + LOST_AFTER_SECONDS
    while crowd.unseen and time.perf_counter() < deadline:  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    percentiles = statistics.quantiles(crowd.latencies, n=100)
    figures = {
        "moves_a_second": moves / seconds,
        "cpu_ms_per_move": cpu_ms / moves,
        "p50_ms": 1000 * percentiles[49],
        "p99_ms": 1000 * percentiles[98],
        "kb_per_socket": (1000 * max(memory_mb) - idle_kb) / len(crowd.players),
        "lost": len(crowd.unseen),
        "reconnections": crowd.connections - len(crowd.players),
        "refused": dict(crowd.refusals),
        "view_bytes": crowd.view_bytes // crowd.views,
        "memory_mb": memory_mb,
    }
    for task in sockets:
        task.cancel()
    await asyncio.gather(*sockets, return_exceptions=True)
    return figures


async def relay_cpu_ms(server: Server, tables: int, size: int, rate: float, seconds: int) -> float:
    async def drain(socket: ClientConnection) -> None:
        async for _message in socket:
            pass

    sockets = [await open_socket(f"{server.url}/{n % tables}?{size}") for n in range(4 * tables)]
    readers = [asyncio.create_task(drain(socket)) for socket in sockets]
    cpu_ms, started, moves = -server.cpu_ms(), time.perf_counter(), round(rate * seconds)
    for number, socket in zip(range(1, moves + 1), cycle(sockets), strict=False):
        await socket.send(A_MOVE)
        await asyncio.sleep(started + number / rate - time.perf_counter())
    cpu_ms += server.cpu_ms()
    for reader in readers:
        # One that has ended has lost its socket, and raises the cause.
        if not reader.cancel():
            reader.result()
    await asyncio.gather(*(socket.close() for socket in sockets))
    return cpu_ms / moves


def measure(tables: int, rate: float, seconds: int, on_postgresql: bool) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        with site(directory, tables, on_postgresql) as (server, seated):
            figures = asyncio.run(load(server, seated, rate, seconds))
        if "ERROR" in (log := server.log.read_text()):
            raise RuntimeError(log)
        daphne: list[str | Path] = [
            BIN / "daphne",
            "-v",
            "0",
            "benchmarks.harness.relay:application",
        ]
        with web_server(directory, daphne, cwd=ROOT) as relay:
            run = relay_cpu_ms(
                relay, tables, figures["view_bytes"], rate, min(seconds, RELAY_SECONDS)
            )
            figures["relay_cpu_ms_per_move"] = asyncio.run(run)
    figures["times_the_relay"] = figures["cpu_ms_per_move"] / figures["relay_cpu_ms_per_move"]
    return {
        name: round(each, 2) if isinstance(each, float) else each for name, each in figures.items()
    }


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.tables", description=__doc__)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--seconds", type=int, default=60, help="measured, after 60 of warming up")
    parser.add_argument("--rate", type=float, help="moves a second (200, or 125 on PostgreSQL)")
    parser.add_argument("--postgresql", action="store_true", help="with PostgreSQL and Redis")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    rate = options.rate or (125 if options.postgresql else 200)
    if min(options.tables, options.seconds, rate) <= 0:
        parser.error("--tables, --seconds and --rate must be above 0")
    allow_many_files()
    figures = measure(options.tables, rate, options.seconds, options.postgresql)
    lines = (f"{name:22} {value}" for name, value in figures.items())
    print(json.dumps(figures) if options.json else "\n".join(lines))
    is_sound = not (figures["lost"] or figures["reconnections"] or figures["refused"])
    return int(not is_sound)


if __name__ == "__main__":
    sys.exit(main())
