"""Keeping this version off data that a later one has migrated."""

from collections.abc import Iterable
from typing import Any

from django.core.management import CommandError
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils.translation import gettext as _


def refuse_unknown_migrations(applied: Iterable[tuple[str, str]]) -> None:
    known = MigrationLoader(None).disk_migrations
    replaced = {each for migration in known.values() for each in migration.replaces}
    if unknown := sorted(set(applied) - known.keys() - replaced):
        raise CommandError(
            _("This data is from a later version of Shengji (it has %s). Install that version.")
            % ".".join(unknown[0])
        )


def refuse_later_database(connection: BaseDatabaseWrapper, **_signal: Any) -> None:
    """Check a process's first connection, so that no command, server or worker is left out."""
    try:
        refuse_unknown_migrations(MigrationRecorder(connection).applied_migrations())
    except CommandError:
        connection.close()
        raise
    connection_created.disconnect(refuse_later_database)
