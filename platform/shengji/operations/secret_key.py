"""The file that holds the secret key, unless the environment gives one."""

import secrets
from contextlib import suppress
from pathlib import Path
from typing import Final

from filelock import FileLock

from shengji.operations.files import draft_of, make_private, sync

FILE_NAME: Final = "secret_key"
LOCK_NAME: Final = ".lock"


def read_or_create(directory: Path) -> str:
    """Return the key.

    A new one is made under a lock, so processes that start together agree.
    """
    path = directory / FILE_NAME
    if not path.exists():
        with FileLock(directory / LOCK_NAME, mode=0o600):
            if not path.exists():
                replace(directory, secrets.token_urlsafe(50))
    make_private(path)
    return path.read_text().strip()


def replace(directory: Path, key: str) -> None:
    """Store another key.

    The old key is kept under another name, in case some other database needs it.
    """
    path = directory / FILE_NAME
    if path.exists() and path.read_text().strip() == key:
        return
    with draft_of(path) as draft:
        draft.write_text(key)
        sync(draft)
        with suppress(FileNotFoundError):
            path.rename(directory / f"{FILE_NAME}.replaced-{secrets.token_hex(4)}")
        draft.replace(path)
    sync(directory)
