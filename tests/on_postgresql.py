"""Runs pytest, with these arguments, on a PostgreSQL server of its own."""

import os
import subprocess
import sys

from benchmarks.harness.servers import postgresql_bin, postgresql_server


def main():
    if postgresql_bin() is None:
        print("SKIPPED: the database tests on PostgreSQL, whose server (initdb) is not installed")
        return int("--no-skips" in os.environ.get("PYTEST_ADDOPTS", ""))
    with postgresql_server() as server:
        command = [sys.executable, "-m", "pytest", *sys.argv[1:]]
        return subprocess.run(
            command, env=os.environ | {"TEST_DATABASE_URL": server.url}
        ).returncode


if __name__ == "__main__":
    sys.exit(main())
