"""Filling an empty site from a backup."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path
from typing import Final
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils.translation import gettext as _

from accounts.models import User
from games.tables.models import Pulse
from games.tables.store import pulses
from shengji.operations import secret_key
from shengji.operations.backups import postgresql
from shengji.operations.session_keys import has_signed_sessions
from shengji.operations.versions import refuse_unknown_migrations

SQLITE_MAGIC: Final = b"SQLite format 3\0"
POSTGRESQL_MAGIC: Final = b"PGDMP"


def restore(path: Path) -> str:
    """Restore the site, and say what else it needs before it is served, if anything.

    A SQLite backup can be restored into PostgreSQL, which is how a site moves.
    """
    with path.open("rb") as file:
        is_sqlite = _is_sqlite(file.read(len(SQLITE_MAGIC)))
    _require_empty_and_stopped()
    uri = f"{path.resolve().as_uri()}?mode=ro"
    migrations = _migrations_in_sqlite(uri) if is_sqlite else postgresql.migrations_in(path)
    if not any(app == "economy" for app, _name in migrations):
        raise _not_a_backup()
    refuse_unknown_migrations(migrations)
    # The key goes first. Cut short after that, the site is still empty and can be restored again.
    if key := _key_in(path):
        _require_own_folder(key)
        secret_key.replace(settings.DATA_DIR, key)
    if not is_sqlite:
        postgresql.load_archive(path)
    elif connection.vendor == "sqlite":
        with closing(sqlite3.connect(uri, uri=True)) as backup:
            backup.backup(connection.connection)
    else:
        postgresql.load_sqlite(uri, migrations)
    call_command("migrate", verbosity=0)
    return _key_advice(key)


def _is_sqlite(magic: bytes) -> bool:
    if not magic.startswith((SQLITE_MAGIC, POSTGRESQL_MAGIC)):
        raise _not_a_backup()
    if magic != SQLITE_MAGIC and connection.vendor == "sqlite":
        raise CommandError(_("That is a PostgreSQL backup. Set DATABASE_URL to restore it."))
    return magic == SQLITE_MAGIC


def _require_empty_and_stopped() -> None:
    tables = connection.introspection.table_names()
    if User._meta.db_table in tables and User.objects.exists():
        raise CommandError(_("This site has players already. Restore into an empty one."))
    if Pulse._meta.db_table in tables and _is_running():
        raise CommandError(_("This site is running. Stop it, and then restore."))


def _require_own_folder(key: str) -> None:
    """Refuse to replace the key of a SQLite site whose data folder this PostgreSQL site shares."""
    has_neighbour = connection.vendor != "sqlite" and any(settings.DATA_DIR.glob("*.sqlite3"))
    if has_neighbour and key != secret_key.read_or_create(settings.DATA_DIR):
        raise CommandError(_("The data folder holds another site. Try another SHENGJI_DATA_DIR."))


def _is_running() -> bool:
    """Whether a web process is serving this database.

    A pulse stays fresh for some seconds after its process stops, so wait for another beat.
    """
    beats = Pulse.objects.values_list("process", "beat_at_ms")
    before = set(beats.all())
    while pulses.up_since_ms() is not None:
        time.sleep(pulses.BEAT_SECONDS / 4)
        if set(beats.all()) - before:
            return True
    return False


def _migrations_in_sqlite(uri: str) -> list[tuple[str, str]]:
    try:
        with closing(sqlite3.connect(uri, uri=True)) as backup:
            if backup.execute("PRAGMA quick_check").fetchall() != [("ok",)]:
                raise _not_a_backup()
            return backup.execute("SELECT app, name FROM django_migrations").fetchall()
    except sqlite3.DatabaseError:
        raise _not_a_backup() from None


def _not_a_backup() -> CommandError:
    return CommandError(_("That file is not a backup of a site, or is damaged."))


def _key_in(path: Path) -> str | None:
    try:
        with ZipFile(path) as appendix:
            return appendix.read(secret_key.FILE_NAME).decode()
    except (BadZipFile, KeyError):
        return None


def _key_advice(restored_key: str | None) -> str:
    key_file = settings.DATA_DIR / secret_key.FILE_NAME
    key = settings.SECRET_KEY if settings.HAS_KEY_IN_ENVIRONMENT else restored_key
    is_right = has_signed_sessions(key or settings.SECRET_KEY)
    if is_right or (is_right is None and restored_key and key == restored_key):
        return ""
    if restored_key and has_signed_sessions(restored_key) is not False:
        return _(
            "SHENGJI_SECRET_KEY is not this backup's key, so everyone would be signed out and "
            "guests would lose their rounds. Before you serve, set it to the backup's key, "
            "which `unzip -p FILE secret_key` prints. It is also in %s."
        ) % (key_file)
    return _(
        "Neither the backup nor this site has the old site's secret key. Without it, everyone is "
        "signed out and guests lose their rounds. Before you serve, set SHENGJI_SECRET_KEY as it "
        "was there. If it was not set there, copy secret_key from the old data folder to %s."
    ) % (key_file)
