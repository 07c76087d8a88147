"""Stores `evening` for all later versions to open: `python -m tests.releases.store_evening`."""

import gzip
import tempfile
from importlib.metadata import version
from pathlib import Path

from tests.servers import Site


def main():
    folder = Path(__file__).parent / version("shengji") / "evening"
    with tempfile.TemporaryDirectory() as name, Site(Path(name), pace=1) as site:
        site.run("migrate").check_returncode()
        facts = site.python("from tests.releases.evening import fill; fill()")
        site.run("backup", "backup").check_returncode()
        folder.mkdir()
        (folder / "sqlite.backup.gz").write_bytes(gzip.compress(Path(name, "backup").read_bytes()))
    (folder / "facts.json").write_text(facts + "\n")


if __name__ == "__main__":
    main()
