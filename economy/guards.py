"""Triggers by which the database itself refuses to change the ledger's history.

They are put in after every `migrate` and not by a migration, because SQLite alters a table by
building it anew, and drops its triggers without a word.
"""

from typing import Any, Final

from django.db import DEFAULT_DB_ALIAS, connections

from economy.models import Batch, Transfer

GUARDED_TABLES: Final = (Batch._meta.db_table, Transfer._meta.db_table)
_REFUSAL: Final = "the ledger is append-only: mend a mistake with a new transfer"
# Handing an account to someone else would hand over its history.
_OWNERS: Final = "economy_account_owner BEFORE UPDATE OF user_id, kind ON economy_account"
_OWNERS_ON_SQLITE: Final = (
    f"CREATE TRIGGER IF NOT EXISTS {_OWNERS} BEGIN SELECT RAISE(ABORT, '{_REFUSAL}'); END"
)
_OWNERS_ON_POSTGRESQL: Final = (
    f"CREATE OR REPLACE TRIGGER {_OWNERS} EXECUTE FUNCTION economy_refuse()"
)


def install_guards(using: str = DEFAULT_DB_ALIAS, **_: Any) -> None:
    connection = connections[using]
    is_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        if set(GUARDED_TABLES) <= set(connection.introspection.table_names(cursor)):
            for table in GUARDED_TABLES:
                for statement in _for_sqlite(table) if is_sqlite else _for_postgresql(table):
                    cursor.execute(statement)
            cursor.execute(_OWNERS_ON_SQLITE if is_sqlite else _OWNERS_ON_POSTGRESQL)


def _for_sqlite(table: str) -> list[str]:
    refuse = f"BEGIN SELECT RAISE(ABORT, '{_REFUSAL}'); END"
    # INSERT OR REPLACE deletes a row without firing the trigger on DELETE.
    clash = "id = NEW.id OR key = NEW.key" if table == Batch._meta.db_table else "id = NEW.id"
    return [
        f"CREATE TRIGGER IF NOT EXISTS {table}_no_update BEFORE UPDATE ON {table} {refuse}",
        f"CREATE TRIGGER IF NOT EXISTS {table}_no_delete BEFORE DELETE ON {table} {refuse}",
        f"CREATE TRIGGER IF NOT EXISTS {table}_no_replace BEFORE INSERT ON {table} "  # noqa: S608
        f"WHEN EXISTS (SELECT 1 FROM {table} WHERE {clash}) {refuse}",
    ]


def _for_postgresql(table: str) -> list[str]:
    return [
        "CREATE OR REPLACE FUNCTION economy_refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
        f"RAISE EXCEPTION '{_REFUSAL}' USING ERRCODE = 'restrict_violation'; END $$",
        f"CREATE OR REPLACE TRIGGER {table}_no_change BEFORE UPDATE OR DELETE OR TRUNCATE "
        f"ON {table} FOR EACH STATEMENT EXECUTE FUNCTION economy_refuse()",
    ]
