"""Saying why the database cannot be used, in words that tell an operator what to do."""

import sqlite3
from enum import Enum
from typing import Final

from django.db import DatabaseError, InterfaceError, OperationalError, connection, transaction
from django.utils.translation import gettext_lazy as _

from games.tables.models import Lag

TRIAL_WAIT_MS: Final = 500
_DISK_FULL_IN_POSTGRESQL: Final = "53100"
_LOCK_TIMEOUT_IN_POSTGRESQL: Final = "55P03"


class Fault(Enum):
    FULL = _("the disk is full, or cannot be written to")
    LOCKED = _("the database is locked by another program")
    UNREACHABLE = _("the database is out of reach")


def fault_of(error: BaseException | None) -> Fault | None:
    """Return None if the error is not the database's being out of order."""
    if not isinstance(error, OperationalError | InterfaceError | sqlite3.OperationalError):
        return None
    cause = error.__cause__ or error
    # The low byte is SQLite's main code.
    code = getattr(cause, "sqlstate", None) or getattr(cause, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, _DISK_FULL_IN_POSTGRESQL):
        return Fault.FULL
    if code in (sqlite3.SQLITE_BUSY, _LOCK_TIMEOUT_IN_POSTGRESQL):
        return Fault.LOCKED
    return None if code == sqlite3.SQLITE_ERROR else Fault.UNREACHABLE


def try_writing() -> Fault | None:
    """Write a row and delete it, without waiting long. Call it on a connection that is not kept."""
    try:
        if connection.vendor == "sqlite":
            connection.cursor().execute(f"PRAGMA busy_timeout = {TRIAL_WAIT_MS}")
        with transaction.atomic():
            if connection.vendor == "postgresql":
                connection.cursor().execute(f"SET LOCAL lock_timeout = {TRIAL_WAIT_MS}")
            Lag.objects.create(process="", from_ms=0, until_ms=0).delete()
    except DatabaseError as error:
        return fault_of(error) or Fault.UNREACHABLE
    return None
