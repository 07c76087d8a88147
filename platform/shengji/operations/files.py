"""Files that hold secrets: only their owner reads them, and they appear whole or not at all."""

import os
import stat
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def make_private(path: Path) -> None:
    """Take away what others may do with the file, if it exists and is ours to change."""
    with suppress(OSError):
        if (mode := path.stat().st_mode) & (stat.S_IRWXG | stat.S_IRWXO):
            path.chmod(mode & stat.S_IRWXU)


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A new private file beside the path, which is removed afterwards unless it has been moved."""
    handle, name = tempfile.mkstemp(".part", f"{path.name}.", path.parent)
    os.close(handle)
    try:
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


def sync(path: Path) -> None:
    """Wait until a file's contents, or a folder's names, are on the disk."""
    if sys.platform == "win32" and path.is_dir():
        return
    handle = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
