"""A site of a test's own, on real servers."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import psycopg
import pytest

from benchmarks.harness.servers import (
    PATIENCE_SECONDS,
    Server,
    free_port,
    is_listening,
    postgresql_bin,
)

ROOT = Path(__file__).parent.parent
BIN = Path(sys.executable).parent
METRICS_TOKEN = "for-prometheus"
RUN = secrets.token_hex(4)


def need(*programs):
    for program in programs:
        if not (postgresql_bin() if program == "postgres" else shutil.which(program)):
            pytest.skip(f"{program} is not installed")


class Site(ExitStack):
    """One site's data, and the processes that serve it. It must log no error."""

    expects_errors = False
    starts_from_nothing = False

    def __init__(self, directory, pace=0.02, postgresql_url=None, programs=BIN):
        super().__init__()
        self.directory, self.programs = directory, programs
        self.log = directory / "site.log"
        self.log.touch()
        self.sqlite = directory / "data/shengji.sqlite3"
        self.port = free_port()
        self.env = os.environ | {
            "DJANGO_SETTINGS_MODULE": "shengji.settings",
            "SHENGJI_DATA_DIR": str(directory / "data"),
            "SHENGJI_PACE": str(pace),
            "SHENGJI_METRICS_TOKEN": METRICS_TOKEN,
            "DATABASE_URL": "",
            "LC_ALL": "C.UTF-8",
        }
        self.env.pop("PYTHONPATH", None)
        self.callback(self._check_log)
        if postgresql_url:
            self._create_database(postgresql_url)

    def _create_database(self, url):
        """A copy of one that is migrated once, which saves each test some seconds."""
        server = url.rpartition("/")[0]
        migrated, name = f"migrated_{RUN}", f"site_{secrets.token_hex(4)}"
        with psycopg.connect(url, autocommit=True) as connection:
            if (migrated,) not in connection.execute("SELECT datname FROM pg_database"):
                connection.execute(f"CREATE DATABASE {migrated}")
                env = self.env | {"DATABASE_URL": f"{server}/{migrated}"}
                self.run("migrate", env=env).check_returncode()
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {migrated}")
        self.env["DATABASE_URL"] = f"{server}/{name}"

    def seat_tables(self, count):
        seating = [sys.executable, "-m", "benchmarks.harness.seating", str(count)]
        return json.loads(subprocess.check_output(seating, env=self.env, cwd=ROOT))

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def run(self, *arguments, **options):
        command = [self.programs / "shengji", *arguments]
        options = {"env": self.env, "cwd": self.directory, "timeout": PATIENCE_SECONDS} | options
        return subprocess.run(command, capture_output=True, text=True, **options)

    def launch(self, *command, **options):
        options = {"env": self.env, "cwd": self.directory} | options
        return self.enter_context(Server(command, self.log, **options))

    def copy_migrated_sqlite(self):
        if not (self.starts_from_nothing or self.env["DATABASE_URL"] or self.sqlite.exists()):
            self.sqlite.parent.mkdir(exist_ok=True)
            self.sqlite.write_bytes(_migrated_sqlite())

    def serve(self, *arguments, port=None):
        port = port or self.port
        self.copy_migrated_sqlite()
        command = self.programs / "shengji", "serve", "--port", str(port), *arguments
        return self.launch(*command, is_ready=lambda: is_listening(port))

    def python(self, code):
        """What the code prints, run against the site's database with its models at hand."""
        done = self.run("shell", "-v", "0", "-c", code, env=self.env | {"PYTHONPATH": str(ROOT)})
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def _check_log(self):
        log = self.log.read_text()
        faults = ["no legal move", *["Traceback", "ERROR"] * (not self.expects_errors)]
        assert not any(fault in log for fault in faults), log


@cache
def _migrated_sqlite():
    with tempfile.TemporaryDirectory() as name, Site(Path(name)) as site:
        site.run("migrate").check_returncode()
        return site.sqlite.read_bytes()
