"""How long every socket takes to come back after a restart: `python -m benchmarks.reconnecting`."""

import argparse
import asyncio
import gc
import tempfile
import time
from pathlib import Path
from typing import Any

from benchmarks.harness.crowd import Crowd
from benchmarks.harness.served_site import SETTLING_SECONDS, site
from benchmarks.harness.servers import Server, allow_many_files


async def connect_all(server: Server, seated: Any) -> None:
    await asyncio.sleep(SETTLING_SECONDS)
    gc.disable()
    crowd, started, cpu_ms = Crowd(seated, [server.url]), time.perf_counter(), server.cpu_ms()
    tasks = await crowd.gather()
    seconds, each_ms = time.perf_counter() - started, (server.cpu_ms() - cpu_ms) / len(tasks)
    print(f"{len(tasks):,} sockets were back in {seconds:.1f} s, at {each_ms:.1f} ms of CPU each")
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.reconnecting", description=__doc__)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--postgresql", action="store_true", help="with PostgreSQL and Redis")
    options, started = parser.parse_args(), time.perf_counter()
    allow_many_files()
    with (
        tempfile.TemporaryDirectory() as name,
        site(Path(name), options.tables, options.postgresql) as (server, seated),
    ):
        print(f"{options.tables:,} tables were set up in {time.perf_counter() - started:.0f} s")
        asyncio.run(connect_all(server, seated))


if __name__ == "__main__":
    main()
