"""One web process under load from real sockets, beside a bare Channels relay."""

import argparse
import asyncio
import gc
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import cycle
from pathlib import Path
from typing import Any, Final

from websockets.asyncio.client import ClientConnection

from benchmarks.crowd import Crowd, open_socket
from benchmarks.servers import (
    Server,
    allow_many_files,
    free_port,
    is_listening,
    postgresql_server,
    redis_server,
)

ROOT: Final = Path(__file__).parent.parent
BIN: Final = Path(sys.executable).parent
WARM_UP_SECONDS: Final = 60
"""Long enough for the first deals, and for the hourly tasks' first run to be over."""
SETTLING_SECONDS: Final = 3
LOST_AFTER_SECONDS: Final = 60
"""An overloaded server answers late, which is not the same as never."""
RELAY_SECONDS: Final = 30
A_MOVE: Final = '{"type":"play","turn":100,"cards":"H5 H5","id":"0-00"}'


@contextmanager
def site(
    directory: Path, tables: int, on_postgresql: bool, **settings: str
) -> Iterator[tuple[Server, Any]]:
    """On PostgreSQL, it is the production mode, with Redis."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("SHENGJI_")}
    env |= {"DJANGO_SETTINGS_MODULE": "shengji.settings", "SHENGJI_DATA_DIR": str(directory)}
    env |= {"DATABASE_URL": "", "REDIS_URL": "", **settings}
    with ExitStack() as stack:
        if on_postgresql:
            env["DATABASE_URL"] = stack.enter_context(postgresql_server(fsync=True)).url
            env["REDIS_URL"] = stack.enter_context(redis_server(directory)).url
        subprocess.run(
            [BIN / "shengji", "migrate", "-v", "0"], env=env, check=True, capture_output=True
        )
        seating = [sys.executable, "-m", "benchmarks.seating", str(tables)]
        seated = json.loads(subprocess.check_output(seating, env=env, cwd=ROOT))
        yield stack.enter_context(_server(directory, [BIN / "shengji", "serve"], env=env)), seated


def _server(directory: Path, command: list[str | Path], **options: Any) -> Server:
    port = free_port()
    command = [*command, "--port", str(port)]
    url = f"ws://127.0.0.1:{port}"
    return Server(command, directory / "log", lambda: is_listening(port), url, **options)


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
        daphne: list[str | Path] = [BIN / "daphne", "-v", "0", "benchmarks.relay:application"]
        with _server(directory, daphne, cwd=ROOT) as relay:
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
