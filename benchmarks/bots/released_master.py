"""Today's `master` against release 0.1.0's: `python -m benchmarks.bots.released_master [OPTIONS]`.

The options are those of `shengji arena`. The release's code comes from git, so it needs a clone.
"""

import shlex
import subprocess
import sys
import tarfile
import tempfile
from io import BytesIO
from pathlib import Path
from typing import Final

from shengji.arena import bot, command

RELEASE: Final = "a296f7e"
ROOT: Final = Path(__file__).parents[2]


def released(level: str) -> str:
    """Unpack the release, once, and return the arena's name for its bot."""
    # numba keys its cache by path, and a log of pairs by the players' names.
    directory = ROOT / "build" / RELEASE
    if not directory.exists():
        archive = subprocess.check_output(["git", "archive", RELEASE, "games"], cwd=ROOT)
        directory.parent.mkdir(exist_ok=True)
        with tarfile.open(fileobj=BytesIO(archive)) as files:
            unpacked = Path(tempfile.mkdtemp(dir=directory.parent))
            files.extractall(unpacked, filter="data")
        unpacked.rename(directory)
    return "cmd:" + shlex.join(
        ["env", f"PYTHONPATH={directory}", sys.executable, bot.__file__, level]
    )


if __name__ == "__main__":
    sys.exit(command.main(["master", released("master"), "--jobs", "0", *sys.argv[1:]]))
