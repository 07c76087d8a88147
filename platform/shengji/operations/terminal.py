"""What commands do first."""

import locale
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import translation
from django.utils.translation import gettext as _

from shengji.operations.backups import automatic
from shengji.operations.database_faults import Fault, fault_of


def speak_users_language() -> None:
    """Have a command speak Chinese if the terminal's locale is Chinese, and else English."""
    is_chinese = (locale.getlocale()[0] or "").lower().startswith(("zh", "chinese"))
    translation.activate("zh-hans" if is_chinese else "en")


def prepare_database() -> None:
    """Back up and migrate a SQLite database, and refuse any other that is out of date.

    A shared one is its operator's to migrate, since several servers may start at once.
    """
    with explaining_failures():
        if connection.vendor != "sqlite":
            require_migrated()
        elif _is_out_of_date():
            _back_up_first()
            call_command("migrate", verbosity=0)
        automatic.note_up_to_date()
    connection.close()


def require_migrated() -> None:
    if _is_out_of_date():
        raise CommandError(_("The database is out of date. Run `shengji migrate` first."))


def _is_out_of_date() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _back_up_first() -> None:
    try:
        automatic.back_up_before_upgrade()
    except automatic.FAILURES as error:
        words = _(
            "The database was not upgraded, because it could not be backed up first: %s\n"
            "To go on without a backup, set SHENGJI_BACKUPS=0."
        )
        raise CommandError(words % error) from error


@contextmanager
def explaining_failures() -> Iterator[None]:
    """Turn a file or a database that cannot be used into one line, with no traceback."""
    try:
        yield
    except OSError as error:
        raise CommandError(
            ": ".join(str(each) for each in (error.filename, error.strerror) if each)
        ) from error
    except (DatabaseError, sqlite3.Error) as error:
        if (fault := fault_of(error)) and fault is not Fault.UNREACHABLE:
            raise CommandError(_("It could not be done, because %s.") % fault.value) from error
        raise CommandError(_("Cannot open the database: %s") % error) from error
