"""The backups that the site makes by itself: one a day, and one before each upgrade."""

import secrets
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import BinaryIO, Final, NamedTuple

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.db.migrations.recorder import MigrationRecorder
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services.club import site_today
from shengji.operations.backups.saving import back_up

DAILY, UPGRADE = "daily-", "before-upgrade-"
UPGRADES_KEPT: Final = 3
SPARE_BYTES: Final = 500_000_000
"""What a backup must leave free, so that the site itself never runs out of room."""
ABANDONED_AFTER: Final = timedelta(days=1)


class Backup(NamedTuple):
    at: datetime
    path: Path
    size: int


class DiskFull(Exception):
    def __init__(self, needed_bytes: int) -> None:
        super().__init__()
        self.needed_bytes = needed_bytes

    def __str__(self) -> str:
        """In the language in force when it is read, since it is stored in both."""
        return _("The disk is too full. A backup needs %s free.") % filesizeformat(
            self.needed_bytes
        )


FAILURES: Final = (DiskFull, CommandError, OSError, DatabaseError, sqlite3.Error)


def folder() -> Path:
    return settings.DATA_DIR / "backups"


def stored_backups(kind: str = "") -> list[Backup]:
    """Return them with the latest first."""
    return sorted(_files(f"{kind}*.backup"), reverse=True)


def back_up_daily() -> None:
    """Make today's backup, unless it has been made or there is nothing to keep."""
    path = folder() / f"{DAILY}{site_today()}.backup"
    if settings.BACKUPS_KEPT and not path.exists() and User.objects.exists():
        _make(path, DAILY, settings.BACKUPS_KEPT)


def back_up_before_upgrade() -> None:
    """Back up a database that is about to be migrated, unless it is new.

    One that an earlier attempt left half migrated is no use to the old version, so it is skipped.
    """
    is_new = User._meta.db_table not in connection.introspection.table_names()
    if is_new or not settings.BACKUPS_KEPT:
        return
    applied = len(MigrationRecorder(connection).applied_migrations())
    path = folder() / f"{UPGRADE}{applied}.backup"
    if not _upgrade_marker().exists() or path.exists():
        _make(path, UPGRADE, UPGRADES_KEPT)
        _upgrade_marker().touch()


def note_up_to_date() -> None:
    with suppress(NotADirectoryError):
        _upgrade_marker().unlink(missing_ok=True)


def _upgrade_marker() -> Path:
    return folder() / "upgrading"


def open_new_backup() -> BinaryIO:
    """Make one that is not kept. It is gone once the file is closed."""
    _write(path := folder() / f"{secrets.token_hex(8)}.part", spare=[])
    file = path.open("rb")
    path.unlink()
    return file


def _write(path: Path, spare: list[Backup]) -> None:
    folder().mkdir(mode=0o700, exist_ok=True)
    _delete([each for each in _files("*.part*") if each.at < timezone.now() - ABANDONED_AFTER])
    _make_room(_database_bytes() + SPARE_BYTES, spare)
    back_up(path, replaces=True)


def _make(path: Path, kind: str, kept: int) -> None:
    _write(
        path, spare=sorted(stored_backups(DAILY)[1:] + stored_backups(UPGRADE)[1:], reverse=True)
    )
    # The new one stays even if the clock has been put back, and it seems the oldest.
    _delete([each for each in stored_backups(kind) if each.path != path][kept - 1 :])


def _make_room(needed_bytes: int, spare: list[Backup]) -> None:
    """Delete the oldest of the spare backups, if that makes enough room."""
    free_bytes = shutil.disk_usage(folder()).free
    if free_bytes + sum(each.size for each in spare) < needed_bytes:
        raise DiskFull(needed_bytes)
    while free_bytes < needed_bytes:
        free_bytes += spare[-1].size
        _delete([spare.pop()])


def _database_bytes() -> int:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()"
            if connection.vendor == "sqlite"
            else "SELECT pg_database_size(current_database())"
        )
        return int(cursor.fetchone()[0])


def _files(pattern: str) -> Iterator[Backup]:
    for path in folder().glob(pattern):
        # Another process may be deleting it.
        with suppress(FileNotFoundError):
            stat = path.stat()
            yield Backup(datetime.fromtimestamp(stat.st_mtime, UTC), path, stat.st_size)


def _delete(backups: list[Backup]) -> None:
    for each in backups:
        each.path.unlink(missing_ok=True)
