"""A new site with people seated at its tables, served by one web process."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, Final

from benchmarks.harness.servers import (
    Server,
    free_port,
    is_listening,
    postgresql_server,
    redis_server,
)

ROOT: Final = Path(__file__).parents[2]
BIN: Final = Path(sys.executable).parent
SETTLING_SECONDS: Final = 3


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
        seating = [sys.executable, "-m", "benchmarks.harness.seating", str(tables)]
        seated = json.loads(subprocess.check_output(seating, env=env, cwd=ROOT))
        yield (
            stack.enter_context(web_server(directory, [BIN / "shengji", "serve"], env=env)),
            seated,
        )


def web_server(directory: Path, command: list[str | Path], **options: Any) -> Server:
    port = free_port()
    command = [*command, "--port", str(port)]
    url = f"ws://127.0.0.1:{port}"
    return Server(command, directory / "log", lambda: is_listening(port), url, **options)
