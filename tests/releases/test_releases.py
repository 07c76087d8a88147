"""What each release stored opens whole in this version. Never change those files."""

import gzip
import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from games import rules
from tests.clients import Visitor
from tests.servers import ROOT, Site

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/facts.json"))

READ = """
import json, time, time_machine
from accounts.services.ratings import rating_of
from economy.ledger import wallet_of
from games.rules.state import Phase
from games.tournaments.standings import Standings
from tests.games.tables.sitting import Sitting
players = {u.pk: [u.username, rating_of(u.pk), *wallet_of(u.pk)] for u in User.objects.all()}
ranks = list(Standings(Tournament.objects.get()).ranks.items())
table = Sitting.__new__(Sitting)
table.table = Table.objects.get(pk=%d)
from games.series.models import Round, Series
levels = [[row.levels for row in each.objects.order_by("pk")] for each in (Series, Round)]
print(json.dumps([levels, players, ranks, table.play_until(Phase.FINISHED).stage]))
"""


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_a_released_site_opens_replays_and_plays_on(release, tmp_path):
    facts, records = json.loads((release / "facts.json").read_text()), sorted(release.glob("*.txt"))
    (tmp_path / "backup").write_bytes(gzip.decompress((release / "site.sqlite3.gz").read_bytes()))
    levels = facts.get("levels") or levels_stored_in(tmp_path / "backup")
    tournament, ranks = facts["tournament"]
    with Site(tmp_path, pace=1) as site:
        assert "The books are sound" in site.run("restore", "backup").stdout
        found = json.loads(site.python(READ % facts["live_table"]))
        assert found == [levels, facts["players"], ranks, "between_rounds"]
        assert site.run("audit").returncode == 0
        site.serve()
        visitor = Visitor(site.url)
        assert len(records) == 5
        for record in records:
            number = record.stem.removeprefix("round-")
            page, key = f"/rounds/{number}", f"?key={facts['keys'][number]}"
            assert moves_in(visitor.get(f"{page}/record.txt{key}")) == moves_in(record.read_text())
            assert site.run("replay", record).returncode == 0
            assert visitor.get(f"{page}/replay/{key}")
        assert "春季赛" in visitor.get(f"/tournaments/{tournament}/")
        assert visitor.get("/api/v1/me/statement/", Authorization=f"Bearer {facts['token']}")


def levels_stored_in(database):
    """The facts of 0.1.0 do not list them."""
    query = "SELECT side_0_level, side_1_level FROM series_{} ORDER BY id"
    with closing(sqlite3.connect(database)) as old:
        levels = [list(map(list, old.execute(query.format(each)))) for each in ("series", "round")]
    assert all(any(map(any, rows)) for rows in levels)
    return levels


def moves_in(record):
    return [line for line in record.splitlines() if not line.startswith("#")]


def test_the_public_names_are_documented_and_their_example_runs():
    page = (ROOT / "docs/stability.md").read_text()
    assert [name for name in rules.__all__ if f"`{name}`" not in page] == []
    (example,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    record = subprocess.check_output([sys.executable, "-c", example])
    assert rules.read_record(record)
