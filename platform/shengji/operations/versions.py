"""Keeping this version off data that a later one has migrated."""

from collections.abc import Iterable
from typing import Any

from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connections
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


def refuse_later_database(using: str = DEFAULT_DB_ALIAS, **_signal: Any) -> None:
    refuse_unknown_migrations(MigrationRecorder(connections[using]).applied_migrations())
