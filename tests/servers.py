"""Real servers on loopback, started by the tests and stopped again by their process id."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psycopg
import pytest

ROOT = Path(__file__).parent.parent
BIN = Path(sys.executable).parent
PATIENCE_SECONDS = 60

# A shell's background job ignores Ctrl-C, and the servers that it started would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(command, log, **options):
    """A process that is stopped as Ctrl-C would stop it, with the children in its group."""
    with Path(log).open("a") as output:
        process = subprocess.Popen(
            command, stdout=output, stderr=output, start_new_session=True, **options
        )
    try:
        yield process
    finally:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGINT)
        try:
            process.wait(PATIENCE_SECONDS)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            raise


@contextmanager
def redis_server(directory):
    if not (program := shutil.which("redis-server")):
        pytest.skip("redis-server is not installed")
    port = free_port()
    command = [program, "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with running(command, directory / "redis.log", cwd=directory):
        wait_for(lambda: is_listening(port), "Redis")
        yield f"redis://127.0.0.1:{port}/0"


def postgresql_bin():
    found = [*Path("/usr/lib/postgresql").glob("*/bin/initdb"), shutil.which("initdb")]
    return Path(found[0]).resolve().parent if found[0] else None


@contextmanager
def postgresql_server():
    """PostgreSQL will not run as root, so root runs it as `nobody`."""
    programs, port = postgresql_bin(), free_port()
    with tempfile.TemporaryDirectory(prefix="shengji-pg-") as directory:
        user = {"user": "nobody"} if os.geteuid() == 0 else {}
        if user:
            shutil.chown(directory, "nobody")
        data = ["-D", f"{directory}/data"]
        initdb = [
            programs / "initdb",
            *data,
            "-U",
            "shengji",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--no-locale",
            "-N",
        ]
        subprocess.run(initdb, check=True, capture_output=True, cwd=directory, **user)
        command = [programs / "postgres", *data, "-h", "127.0.0.1", "-p", str(port), "-k", "", "-F"]
        with running(command, f"{directory}/log", cwd=directory, **user):
            ready = [programs / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(port)]
            wait_for(lambda: subprocess.run(ready).returncode == 0, "PostgreSQL")
            yield f"postgresql://shengji@127.0.0.1:{port}/postgres"


class Site(ExitStack):
    """One site's data, and the processes that serve it. It must log no error."""

    def __init__(self, directory, pace=0.02, postgresql_url=None, programs=BIN):
        super().__init__()
        self.directory, self.programs = directory, programs
        self.log = directory / "site.log"
        self.log.touch()
        self.port = free_port()
        self.env = os.environ | {
            "DJANGO_SETTINGS_MODULE": "shengji.settings",
            "SHENGJI_DATA_DIR": str(directory / "data"),
            "SHENGJI_PACE": str(pace),
            "DATABASE_URL": "",
            "LC_ALL": "C.UTF-8",
        }
        self.env.pop("PYTHONPATH", None)
        self.callback(self._check_log)
        if postgresql_url:
            name = f"site_{secrets.token_hex(4)}"
            with psycopg.connect(postgresql_url, autocommit=True) as connection:
                connection.execute(f"CREATE DATABASE {name}")
            self.env["DATABASE_URL"] = f"{postgresql_url.rpartition('/')[0]}/{name}"
            self.run("migrate").check_returncode()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def run(self, *arguments, **options):
        command = [self.programs / "shengji", *arguments]
        options = {"env": self.env, "cwd": self.directory, "timeout": PATIENCE_SECONDS} | options
        return subprocess.run(command, capture_output=True, text=True, **options)

    def launch(self, *command):
        return self.enter_context(running(command, self.log, env=self.env, cwd=self.directory))

    def serve(self, *arguments, port=None):
        port = port or self.port
        process = self.launch(self.programs / "shengji", "serve", "--port", str(port), *arguments)
        wait_for(lambda: process.poll() is not None or is_listening(port), "the site")
        assert process.poll() is None, self.log.read_text()
        return process

    def python(self, code):
        """What the code prints, run against the site's database with its models at hand."""
        done = self.run("shell", "-v", "0", "-c", code, env=self.env | {"PYTHONPATH": str(ROOT)})
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def _check_log(self):
        log = self.log.read_text()
        assert not any(word in log for word in ("Traceback", "ERROR", "no legal move")), log
