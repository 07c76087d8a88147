"""What backups need of PostgreSQL: its own programs, and taking in a SQLite database."""

import os
import subprocess
from pathlib import Path
from typing import Any, Final

from django.apps.registry import Apps
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.utils.translation import gettext as _
from psycopg.conninfo import make_conninfo

_SOURCE: Final = "backup"
_MIGRATIONS: Final = MigrationRecorder.Migration._meta.db_table


def dump(path: Path) -> None:
    _run("pg_dump", "-d", _address(), "--format=custom", f"--file={path}")


def migrations_in(archive: Path) -> list[tuple[str, str]]:
    """Read which migrations an archive has. `pg_restore` prints them as rows with tabs between."""
    script = _run("pg_restore", "--data-only", f"--table={_MIGRATIONS}", "--file=-", str(archive))
    rows = [line.split("\t") for line in script.splitlines() if "\t" in line]
    return [(app, name) for _id, app, name, _applied in rows]


def load_archive(archive: Path) -> None:
    _drop_tables()
    options = "--clean", "--if-exists", "--no-owner", "--single-transaction"
    _run("pg_restore", "-d", _address(), *options, str(archive))


def load_sqlite(uri: str, migrations: list[tuple[str, str]]) -> None:
    """Build the tables as the backup's version had them, and copy its rows in."""
    _drop_tables()
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    applied = [each for each in migrations if each in graph.nodes]
    latest = [each for each in applied if not graph.node_map[each].children & set(applied)]
    sqlite: Any = {"ENGINE": "django.db.backends.sqlite3", "NAME": uri, "OPTIONS": {}}
    connections.settings[_SOURCE] = connection.settings_dict | sqlite
    _copy_rows(executor.migrate(latest).apps)


def _drop_tables() -> None:
    """Drop the site's tables.

    An empty site may have tables that an earlier version's backup lacks.
    """
    tables = [*connection.introspection.django_table_names(only_existing=True), _MIGRATIONS]
    with connection.cursor() as cursor:
        names = ", ".join(map(connection.ops.quote_name, tables))
        cursor.execute(f"DROP TABLE IF EXISTS {names} CASCADE")


def _copy_rows(apps: Apps) -> None:
    """Copy every row with COPY, since saving a model would stamp it with the present time."""
    models = apps.get_models(include_auto_created=True)
    quote = connection.ops.quote_name
    with transaction.atomic(), connection.cursor() as cursor:
        for model in models:
            table, fields = quote(model._meta.db_table), model._meta.concrete_fields
            cursor.execute(f"DELETE FROM {table}")  # noqa: S608
            columns = ", ".join(quote(str(field.column)) for field in fields)
            rows = model._base_manager.using(_SOURCE).values_list(
                *(each.attname for each in fields)
            )
            with cursor.copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
                for row in rows.iterator():
                    values = zip(fields, row, strict=True)
                    copy.write_row(
                        [field.get_db_prep_save(each, connection) for field, each in values]
                    )
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _address() -> str:
    given = connection.settings_dict
    options = {name: each for name, each in given["OPTIONS"].items() if name != "pool"}
    address = {
        name: given[name.upper()] for name in ("host", "port", "user") if given[name.upper()]
    }
    return make_conninfo(dbname=given["NAME"], **address, **options)


def _run(program: str, *arguments: str) -> str:
    """Run one of PostgreSQL's programs.

    The password goes by the environment, where other users cannot list it.
    """
    password = connection.settings_dict["PASSWORD"]
    env = os.environ | ({"PGPASSWORD": password} if password else {})
    try:
        return subprocess.run(  # noqa: S603
            [program, *arguments], env=env, check=True, capture_output=True, text=True
        ).stdout
    except FileNotFoundError:
        raise CommandError(
            _("%s is not installed. It comes with PostgreSQL's client.") % program
        ) from None
    except subprocess.CalledProcessError as error:
        raise CommandError(error.stderr.strip()) from None
