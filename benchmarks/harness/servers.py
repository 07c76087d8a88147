"""Real servers on loopback, for benchmarks and tests. Each is stopped again by its process id."""

import os
import resource
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Final, Self, TypeVar

import psutil

Result = TypeVar("Result")

PATIENCE_SECONDS: Final = 60

# A shell's background job ignores Ctrl-C, and the servers that it started would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def wait_for(condition: Callable[[], Result], what: str) -> Result:
    """It asks less often as the wait grows, since asking takes time from what is awaited."""
    deadline, pause = time.monotonic() + PATIENCE_SECONDS, 0.02
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(pause)
        pause = min(2 * pause, 0.1)
    return result


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Server:
    """A process that can be killed and started again. In the end it is stopped as by Ctrl-C."""

    def __init__(
        self,
        command: Sequence[str | Path],
        log: Path,
        is_ready: Callable[[], bool] = lambda: True,
        url: str = "",
        **options: Any,
    ) -> None:
        self.url, self.log = url, log
        self._command, self._is_ready, self._options = command, is_ready, options

    def start(self) -> None:
        with self.log.open("a") as output:
            self.process = subprocess.Popen(
                self._command, stdout=output, stderr=output, start_new_session=True, **self._options
            )
        wait_for(lambda: self.process.poll() is not None or self._is_ready(), str(self._command))
        if self.process.poll() is not None:
            raise RuntimeError(self.log.read_text())

    def kill(self) -> None:
        """With its children, as a power cut would."""
        family = self.family()
        for each in family:
            with suppress(psutil.NoSuchProcess):
                each.kill()
        self.process.wait()
        wait_for(lambda: not any(map(_is_alive, family)), "the children to die")

    def family(self) -> list[psutil.Process]:
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    def cpu_ms(self) -> float:
        return 1000 * sum(sum(each.cpu_times()[:2]) for each in self.family())

    def memory_kb(self) -> float:
        return self.family()[0].memory_info().rss / 1000

    def __enter__(self) -> Self:
        try:
            self.start()
        except TimeoutError:
            self.kill()
            raise
        return self

    def __exit__(self, *_error: object) -> None:
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGCONT)
            os.killpg(self.process.pid, signal.SIGINT)
        try:
            self.process.wait(PATIENCE_SECONDS)
        except subprocess.TimeoutExpired:
            self.kill()
            raise


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def redis_server(directory: Path) -> Server:
    port = free_port()
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    url = f"redis://127.0.0.1:{port}/0"
    return Server(command, directory / "redis.log", lambda: is_listening(port), url, cwd=directory)


def postgresql_bin() -> Path | None:
    found = [*Path("/usr/lib/postgresql").glob("*/bin/initdb"), shutil.which("initdb")]
    return Path(found[0]).resolve().parent if found[0] else None


@contextmanager
def postgresql_server(fsync: bool = False) -> Iterator[Server]:
    """PostgreSQL will not run as root, so root runs it as `nobody`."""
    programs, port = postgresql_bin() or Path(), str(free_port())
    with tempfile.TemporaryDirectory(prefix="shengji-pg-") as directory:
        options: dict[str, Any] = {"cwd": directory}
        if os.geteuid() == 0:
            options["user"] = "nobody"
            shutil.chown(directory, "nobody")
        data, address = ["-D", f"{directory}/data"], ["-h", "127.0.0.1", "-p", port]
        initdb = ["-U", "shengji", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"]
        subprocess.run(
            [programs / "initdb", *data, *initdb], check=True, capture_output=True, **options
        )
        with Server(
            [programs / "postgres", *data, *address, "-k", "", *["-F"] * (not fsync)],
            Path(directory, "log"),
            lambda: subprocess.run([programs / "pg_isready", "-q", *address]).returncode == 0,
            f"postgresql://shengji@127.0.0.1:{port}/postgres",
            **options,
        ) as server:
            yield server


def allow_many_files() -> None:
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 20_000), most))
