"""Stores a club in mid-evening for all later versions to open.

`python -m tests.releases.store_club` writes its data folder's database, and its backups on both
engines. Beside what `store` keeps, it has staff actions, rulings, sessions and tournaments.
"""

import gzip
import json
import tempfile
from importlib.metadata import version
from pathlib import Path

from benchmarks.harness.servers import postgresql_server
from tests.servers import Site

HERE = Path(__file__).parent


def main():
    folder = HERE / version("shengji") / "club"
    folder.mkdir()
    with tempfile.TemporaryDirectory() as name, Site(Path(name), pace=1) as site:
        site.run("migrate").check_returncode()
        facts = json.loads(site.python("from tests.releases.club import fill; fill()"))
        facts["secret_key"] = site.sqlite.with_name("secret_key").read_text()
        site.run("backup", "sqlite.backup").check_returncode()
        with postgresql_server() as server:
            on_postgresql = site.env | {"DATABASE_URL": server.url}
            site.run("restore", "sqlite.backup", env=on_postgresql).check_returncode()
            site.run("backup", "postgresql.backup", env=on_postgresql).check_returncode()
        for path in (site.sqlite, *Path(name).glob("*.backup")):
            (folder / f"{path.name}.gz").write_bytes(gzip.compress(path.read_bytes()))
    (folder / "facts.json").write_text(json.dumps(facts, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    main()
