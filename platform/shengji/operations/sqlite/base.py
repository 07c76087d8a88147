"""Django's SQLite backend, made durable and private. Django looks for it in a module `base`."""

import logging
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from time import monotonic
from typing import Any, Final

from django.db.backends.sqlite3 import base

from shengji.operations.files import make_private

MAX_WAL_BYTES: Final = 4_000_000
CHECKPOINT_EVERY_SECONDS: Final = 1
"""A long read, such as the audit's, keeps the log from shrinking. Moves must not all try."""
LOCK_WAIT_SECONDS: Final = 0.1

# FULL waits for the disk at each commit. On macOS only `fullfsync` reaches past the disk's cache.
_DURABLE: Final = "PRAGMA synchronous=FULL; PRAGMA fullfsync=ON"
_LOGGED: Final = (
    "PRAGMA journal_mode=WAL; PRAGMA wal_autocheckpoint=0;"
    f"PRAGMA journal_size_limit={MAX_WAL_BYTES}"
)

logger = logging.getLogger(__name__)


class DatabaseWrapper(base.DatabaseWrapper):
    _next_checkpoint = 0.0

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        # SQLite gives a new log and its index the permissions of the database.
        with suppress(FileExistsError):
            self._file().touch(0o600, exist_ok=False)
        for suffix in ("", "-wal", "-shm"):
            make_private(self._file(suffix))
        connection = super().get_new_connection(conn_params)
        connection.executescript(f"{_DURABLE}; {_LOGGED}")
        return connection

    def commit(self) -> None:
        super().commit()
        if monotonic() < self._next_checkpoint:
            return
        # The commit stands, whatever happens here.
        try:
            if self._file("-wal").stat().st_size > MAX_WAL_BYTES:
                self._next_checkpoint = monotonic() + CHECKPOINT_EVERY_SECONDS
                checkpoint(self._file())
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
                logger.error("SQLite's log was not copied into the database: %r", error)

    def _file(self, suffix: str = "") -> Path:
        return Path(f"{self.settings_dict['NAME']}{suffix}")


def checkpoint(database: Path) -> None:
    """Copy the log into the database, while a second connection keeps every writer out.

    Before 3.51.3, SQLite can lose commits if a write restarts the log as a checkpoint begins.
    Its automatic checkpoints take no write lock, and its other modes go on without one that is
    busy. The only other checkpoint is that of the last connection to close, which is alone.
    """
    with (
        closing(sqlite3.connect(database, timeout=LOCK_WAIT_SECONDS)) as writer,
        closing(sqlite3.connect(database)) as copier,
    ):
        copier.executescript(_DURABLE)
        writer.execute("BEGIN IMMEDIATE")
        copier.execute("PRAGMA wal_checkpoint(PASSIVE)")
