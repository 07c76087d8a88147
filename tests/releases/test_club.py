"""A club that a release left in mid-evening goes on in this version, however it is brought over."""

import gzip
import json
from pathlib import Path

import pytest

from benchmarks.harness.servers import postgresql_server
from tests.servers import Site, need

CLUBS = sorted(path.parent for path in Path(__file__).parent.glob("*/club/facts.json"))
EVENINGS = sorted(path.parent for path in Path(__file__).parent.glob("*/evening/facts.json"))


def unpack(archive, path):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(gzip.decompress(archive.read_bytes()))


def go_on(site, club):
    site.python(f"from tests.releases.club_checks import check; check({str(club)!r})")
    assert "The books are sound" in site.run("audit").stdout


def key_of(club):
    return json.loads((club / "facts.json").read_text())["secret_key"]


@pytest.mark.slow
@pytest.mark.parametrize("club", CLUBS, ids=lambda path: path.parent.name)
def test_its_data_folder_is_migrated(club, tmp_path):
    with Site(tmp_path, pace=1) as site:
        unpack(club / "shengji.sqlite3.gz", site.sqlite)
        site.sqlite.with_name("secret_key").write_text(key_of(club))
        site.run("migrate").check_returncode()
        go_on(site, club)


@pytest.mark.slow
def test_an_audit_before_migrating_says_what_to_do(tmp_path):
    with Site(tmp_path) as site:
        unpack(CLUBS[0] / "shengji.sqlite3.gz", site.sqlite)
        done = site.run("audit")
        assert (done.returncode, "Run `shengji migrate` first" in done.stderr) == (2, True)


@pytest.fixture(scope="module")
def postgresql_url():
    need("postgres")
    with postgresql_server() as server:
        yield server.url


@pytest.mark.slow
@pytest.mark.parametrize("club", CLUBS, ids=lambda path: path.parent.name)
@pytest.mark.parametrize(
    ("old", "new"), [("sqlite", "sqlite"), ("sqlite", "postgresql"), ("postgresql", "postgresql")]
)
def test_its_backup_is_restored(request, club, tmp_path, old, new):
    url = request.getfixturevalue("postgresql_url") if new == "postgresql" else None
    unpack(club / f"{old}.backup.gz", tmp_path / "backup")
    with Site(tmp_path, pace=1, postgresql_url=url) as site:
        site.env["SHENGJI_SECRET_KEY"] = key_of(club)
        restored = site.run("restore", "backup")
        assert restored.stdout.startswith("The site is restored.\nThe books"), restored.stderr
        go_on(site, club)


@pytest.mark.slow
@pytest.mark.parametrize("evening", EVENINGS, ids=lambda path: path.parent.name)
def test_its_friends_seasons_and_new_games_are_kept_and_go_on(evening, tmp_path):
    unpack(evening / "sqlite.backup.gz", tmp_path / "backup")
    with Site(tmp_path, pace=1) as site:
        site.run("restore", "backup").check_returncode()
        site.python(f"from tests.releases.evening import check; check({str(evening)!r})")
        assert "The books are sound" in site.run("audit").stdout
