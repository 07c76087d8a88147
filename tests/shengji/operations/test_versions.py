"""Data that a later version has migrated is left alone."""

import subprocess

import pytest

from tests.servers import BIN, Site

pytestmark = pytest.mark.database

FROM_THE_FUTURE = """
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
MigrationRecorder(connection).record_applied("tables", "9999_later")
"""


def test_nothing_runs_on_a_later_database_or_restores_its_backup(new_site, tmp_path):
    new_site.copy_migrated_sqlite()
    new_site.python(FROM_THE_FUTURE)
    backup = str(tmp_path / "backup")
    new_site.run("backup", backup).check_returncode()
    worker = [BIN / "celery", "-A", "shengji.celery_app", "worker"]
    runs = [new_site.run(command) for command in ("serve", "migrate", "demo", "audit")]
    runs.append(new_site.run("createsuperuser", "--noinput", "--username=Boss", "--email=b@x.test"))
    runs.append(
        subprocess.run(worker, env=new_site.env, capture_output=True, text=True, timeout=60)
    )
    (tmp_path / "empty").mkdir()
    with Site(tmp_path / "empty", postgresql_url=new_site.env["DATABASE_URL"]) as empty:
        runs.append(empty.run("restore", backup))
        assert empty.run("migrate").returncode == 0
    assert [run.returncode for run in runs] == [1, 1, 1, 2, 1, 1, 1]
    for run in runs:
        assert "later version of Shengji (it has tables.9999_later)" in run.stderr
        assert "Traceback" not in run.stderr
