"""Backing a site up while it runs, and restoring it into an empty one."""

import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from typing import Any, Final

from django.apps import apps
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.utils.translation import gettext as _
from psycopg.conninfo import make_conninfo

from accounts.models import User
from economy.guards import GUARDED_TABLES

SQLITE_MAGIC: Final = b"SQLite format 3\0"
POSTGRESQL_MAGIC: Final = b"PGDMP"
_SOURCE: Final = "backup"


def back_up(path: Path) -> None:
    """One snapshot, which only its owner can read. The file appears whole or not at all."""
    if path.exists():
        raise CommandError(_("%s exists already. Choose another name.") % path)
    if not _has_tables():
        raise CommandError(_("There is no site here to back up."))
    path.parent.stat()
    draft = path.with_name(f"{path.name}.part")
    draft.unlink(missing_ok=True)
    draft.touch(0o600)
    try:
        if connection.vendor == "sqlite":
            with closing(sqlite3.connect(draft)) as copy:
                connection.connection.backup(copy)
                copy.execute("PRAGMA journal_mode=DELETE")
        else:
            _run("pg_dump", "--format=custom", f"--file={draft}")
        draft.rename(path)
    finally:
        draft.unlink(missing_ok=True)


def restore(path: Path) -> None:
    """A SQLite backup can be restored into PostgreSQL, which is how a site moves."""
    with path.open("rb") as file:
        magic = file.read(len(SQLITE_MAGIC))
    if _has_tables() and User.objects.exists():
        raise CommandError(_("This site has players already. Restore into an empty one."))
    if magic == SQLITE_MAGIC:
        source = f"{path.resolve().as_uri()}?mode=ro"
        with closing(sqlite3.connect(source, uri=True)) as backup:
            _check_whole(backup)
            if connection.vendor == "sqlite":
                backup.backup(connection.connection)
            else:
                _copy_rows(source)
    elif not magic.startswith(POSTGRESQL_MAGIC):
        raise CommandError(_("That file is not a backup of a site, or is damaged."))
    elif connection.vendor == "sqlite":
        raise CommandError(_("That is a PostgreSQL backup. Set DATABASE_URL to restore it."))
    else:
        _run(
            "pg_restore", "--clean", "--if-exists", "--no-owner", "--single-transaction", str(path)
        )
    call_command("migrate", verbosity=0)


def _has_tables() -> bool:
    return User._meta.db_table in connection.introspection.table_names()


def _check_whole(backup: sqlite3.Connection) -> None:
    try:
        backup.execute("SELECT 1 FROM economy_transfer LIMIT 1")
        is_whole = backup.execute("PRAGMA quick_check").fetchall() == [("ok",)]
    except sqlite3.DatabaseError:
        is_whole = False
    if not is_whole:
        raise CommandError(_("That file is not a backup of a site, or is damaged."))


def _copy_rows(source: str) -> None:
    """By COPY, since saving a model would stamp it with the present time."""
    call_command("migrate", verbosity=0)
    sqlite: Any = {"ENGINE": "django.db.backends.sqlite3", "NAME": source, "OPTIONS": {}}
    connections.settings[_SOURCE] = connection.settings_dict | sqlite
    versions = (
        MigrationRecorder(each).applied_migrations().keys()
        for each in (connection, connections[_SOURCE])
    )
    if next(versions) != next(versions):
        raise CommandError(
            _("That backup is of another version. Restore it on SQLite, and back that up.")
        )
    models = apps.get_models(include_auto_created=True)
    quote = connection.ops.quote_name
    with transaction.atomic(), connection.cursor() as cursor:
        for model in models:
            table, fields = model._meta.db_table, model._meta.concrete_fields
            if table not in GUARDED_TABLES:
                cursor.execute(f"DELETE FROM {quote(table)}")  # noqa: S608
            columns = ", ".join(quote(str(field.column)) for field in fields)
            rows = model._base_manager.using(_SOURCE).values_list(
                *(each.attname for each in fields)
            )
            with cursor.copy(f"COPY {quote(table)} ({columns}) FROM STDIN") as copy:
                for row in rows.iterator():
                    values = zip(fields, row, strict=True)
                    copy.write_row(
                        [field.get_db_prep_save(each, connection) for field, each in values]
                    )
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _run(program: str, *arguments: str) -> None:
    """The password goes by the environment, where other users cannot list it."""
    given = connection.settings_dict
    options = {name: each for name, each in given["OPTIONS"].items() if name != "pool"}
    address = {
        name: given[name.upper()] for name in ("host", "port", "user") if given[name.upper()]
    }
    env = os.environ | ({"PGPASSWORD": given["PASSWORD"]} if given["PASSWORD"] else {})
    try:
        command = [
            program,
            "-d",
            make_conninfo(dbname=given["NAME"], **address, **options),
            *arguments,
        ]
        subprocess.run(command, env=env, check=True, capture_output=True, text=True)  # noqa: S603
    except FileNotFoundError:
        raise CommandError(
            _("%s is not installed. It comes with PostgreSQL's client.") % program
        ) from None
    except subprocess.CalledProcessError as error:
        raise CommandError(error.stderr.strip()) from None
