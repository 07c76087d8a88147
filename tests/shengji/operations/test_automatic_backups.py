"""The backups that a site makes by itself."""

import gzip
import os
import shutil
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from shengji.console.jobs import run_daily_backup
from shengji.console.models import StaffAction
from shengji.operations.backups import automatic
from tests.cast import PASSWORD, new_player
from tests.clients import Visitor
from tests.servers import ROOT, Site
from tests.shengji.console.staff import client_of, new_staff


@pytest.fixture
def next_day(committing_db, settings, tmp_path, frozen_time):
    """Runs the hourly task a day later, and gives the days of the backups that are kept."""
    settings.DATA_DIR = tmp_path
    new_player()

    def run(days=1):
        frozen_time.shift(timedelta(days=days))
        run_daily_backup()
        for path in automatic.folder().glob(f"*{timezone.localdate()}*"):
            os.utime(path, (timezone.now().timestamp(),) * 2)
        return sorted(int(each.path.stem[-2:]) for each in automatic.stored_backups())

    return run


def leave_free(monkeypatch, free_bytes):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=free_bytes))


def test_one_is_made_a_day_and_a_stated_number_kept(next_day, settings):
    settings.BACKUPS_KEPT = 2
    assert [next_day(days) for days in (0, 0, 1, 1)] == [[15], [15], [15, 16], [16, 17]]
    settings.BACKUPS_KEPT = 0
    assert next_day() == [16, 17]


def test_a_full_disk_costs_the_oldest_and_then_shows_on_the_dashboard(next_day, monkeypatch):
    next_day(0)
    next_day()
    leave_free(monkeypatch, automatic.SPARE_BYTES + automatic._database_bytes() - 1)
    assert next_day() == [16, 17]
    leave_free(monkeypatch, automatic.SPARE_BYTES // 2)
    assert next_day() == [16, 17]
    staff = client_of(new_staff("support"))
    assert "The disk is too full" in staff.get("/admin/").text
    assert "硬盘空间不足" in staff.get("/admin/", headers={"Accept-Language": "zh"}).text
    monkeypatch.undo()
    assert next_day(0) == [16, 17, 18]
    assert "The backup failed" not in staff.get("/admin/").text


def test_a_superuser_downloads_one_after_giving_their_password_again(next_day):
    next_day(0)
    (backup,) = automatic.stored_backups()
    boss = client_of(new_player(password=PASSWORD, is_staff=True, is_superuser=True))
    for name, password in ((backup.path.name, "wrong"), ("../secret_key", PASSWORD)):
        assert (
            boss.post("/admin/backups/", {"backup": name, "password": password})
            .context["form"]
            .errors
        )
    assert not StaffAction.objects.exists()
    download = boss.post("/admin/backups/", {"backup": backup.path.name, "password": PASSWORD})
    assert download.getvalue() == backup.path.read_bytes()
    assert StaffAction.objects.get().action == "download-backup"


@pytest.mark.slow
def test_serve_backs_a_database_up_before_it_migrates_it_or_else_does_not(tmp_path):
    released = gzip.decompress((ROOT / "tests/releases/0.1.0/club/sqlite.backup.gz").read_bytes())
    with Site(tmp_path) as site:
        site.sqlite.parent.mkdir()
        site.sqlite.write_bytes(released)
        (backups := site.sqlite.with_name("backups")).write_text("in the way")
        assert "could not be backed up first" in site.run("serve").stderr
        backups.unlink()
        site.serve()
        assert Visitor(site.url).status("/titles/") == 200
    (backup,) = backups.glob("before-upgrade-*")
    assert b"accounts_club" not in backup.read_bytes()
    (tmp_path / "elsewhere").mkdir()
    with Site(tmp_path / "elsewhere") as elsewhere:
        assert "The books are sound" in elsewhere.run("restore", backup).stdout


def test_one_that_is_made_for_a_download_is_not_kept(next_day):
    boss = client_of(new_player("Latecomer", password=PASSWORD, is_staff=True, is_superuser=True))
    download = boss.post("/admin/backups/", {"backup": "new", "password": PASSWORD}).getvalue()
    assert download.startswith((b"SQLite format", b"PGDMP"))
    assert list(automatic.folder().iterdir()) == []


def test_an_upgrade_that_fails_half_way_keeps_the_backup_from_before_it(next_day):
    automatic.back_up_before_upgrade()
    (before,) = automatic.stored_backups()
    (recorder := MigrationRecorder(connection)).record_applied("accounts", "half_way")
    try:
        automatic.back_up_before_upgrade()
        assert automatic.stored_backups() == [before]
        automatic.note_up_to_date()
        automatic.back_up_before_upgrade()
        assert len(automatic.stored_backups()) == 2
    finally:
        recorder.record_unapplied("accounts", "half_way")
