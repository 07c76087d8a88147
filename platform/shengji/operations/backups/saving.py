"""Writing a backup."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils.translation import gettext as _

from accounts.models import User
from shengji.operations import secret_key
from shengji.operations.backups import postgresql
from shengji.operations.files import draft_of, sync


def back_up(path: Path, replaces: bool = False) -> None:
    """Write one snapshot to a new file that only its owner can read."""
    if path.exists() and not replaces:
        raise CommandError(_("%s exists already. Choose another name.") % path)
    if User._meta.db_table not in connection.introspection.table_names():
        raise CommandError(_("There is no site here to back up."))
    # This names a missing folder, where the error below would name the draft.
    path.parent.stat()
    with draft_of(path) as draft:
        if connection.vendor == "sqlite":
            with closing(sqlite3.connect(draft)) as copy:
                connection.connection.backup(copy)
                copy.execute("PRAGMA journal_mode=DELETE")
        else:
            postgresql.dump(draft)
        if not settings.HAS_KEY_IN_ENVIRONMENT:
            _append_key(draft)
        sync(draft)
        # Another backup may have taken the name meanwhile.
        if not replaces:
            path.touch(0o600, exist_ok=False)
        draft.replace(path)
    sync(path.parent)


def _append_key(path: Path) -> None:
    """Append the secret key as a ZIP archive.

    ZipFile's own mode for appending would write over any row that looks like a ZIP's end.
    """
    with path.open("r+b") as file:
        file.seek(0, os.SEEK_END)
        with ZipFile(file, "w") as appendix:
            appendix.writestr(secret_key.FILE_NAME, settings.SECRET_KEY)
