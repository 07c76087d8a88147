"""A site is backed up in mid-play, and goes on from the backup on either database."""

import gzip
import sqlite3
import subprocess
from contextlib import closing

import pytest
from django.conf import settings

from shengji.operations import secret_key
from shengji.operations.backups import restoring, saving
from tests.clients import Visitor, is_my_turn
from tests.servers import ROOT, Site

CONTENTS = """
import hashlib, json
from django.apps import apps
for model in apps.get_models(include_auto_created=True):
    if model._meta.app_label != "console" and model.__name__ != "Pulse":
        rows = model._base_manager.order_by("pk").values()
        text = json.dumps(list(rows), default=str, sort_keys=True)
        print(model.__name__, len(rows), hashlib.sha256(text.encode()).hexdigest())
"""


def site_in(directory, postgresql_url=None):
    directory.mkdir()
    return Site(directory, postgresql_url=postgresql_url)


def back_up_at_rest(site, path):
    """Return what the backup must hold. If a scheduled task wrote meanwhile, back up again."""
    for _ in range(5):
        contents = site.python(CONTENTS)
        site.run("backup", path).check_returncode()
        if site.python(CONTENTS) == contents:
            return contents
        path.unlink()
    pytest.fail("the idle site kept changing")


@pytest.mark.slow
@pytest.mark.parametrize(("old", "new"), [("sqlite", "sqlite"), ("sqlite", "pg"), ("pg", "pg")])
def test_a_restored_site_is_whole_passes_the_audit_and_plays_on(request, tmp_path, old, new):
    urls = {"pg": request.getfixturevalue("postgresql").url if new == "pg" else None}
    backup = tmp_path / "网站 backup #1"
    with site_in(tmp_path / "old", urls.get(old)) as before:
        before.run("demo", "--rounds", "2").check_returncode()
        before.serve()
        guest = before.enter_context(Visitor(before.url))
        guest.post("/play/", bots="novice")
        view = guest.connect().until(is_my_turn)
        contents, record = back_up_at_rest(before, backup), guest.get("/rounds/1/record.txt")
        assert "exists already" in before.run("backup", backup).stderr
        assert "has players already" in before.run("restore", backup).stderr

    with site_in(tmp_path / "new", urls.get(new)) as after, guest:
        restored = after.run("restore", backup)
        assert restored.stdout.startswith("The site is restored.\nThe books are sound"), restored
        assert after.python(CONTENTS) == contents
        after.serve()
        guest.url = after.url
        assert guest.get("/rounds/1/record.txt") == record
        assert after.run("replay", "-", input=record).returncode == 0
        socket = guest.connect()
        assert socket.until(is_my_turn)["round"] == view["round"]
        socket.play_round()


@pytest.mark.slow
def test_restore_says_what_is_still_needed_when_it_cannot_bring_the_key(tmp_path):
    def restore(name, backup, key=""):
        with site_in(tmp_path / name) as site:
            restored = site.run("restore", backup, env=site.env | {"SHENGJI_SECRET_KEY": key})
        assert (restored.returncode, "The site is restored" in restored.stdout) == (0, False)
        assert str(site.sqlite.with_name("secret_key")) in restored.stdout
        return restored.stdout

    in_file, in_environment, released = (tmp_path / each for each in ("a", "b", "c"))
    with site_in(tmp_path / "old") as old:
        old.copy_migrated_sqlite()
        old.run("backup", in_file).check_returncode()
        done = old.run("backup", in_environment, env=old.env | {"SHENGJI_SECRET_KEY": "hunter2"})
    assert "Keep SHENGJI_SECRET_KEY" in done.stdout
    assert b"hunter2" not in in_environment.read_bytes()
    stored = ROOT / "tests/releases/0.1.0/club/sqlite.backup.gz"
    released.write_bytes(gzip.decompress(stored.read_bytes()))
    assert "Neither the backup nor" in restore("released", released)
    assert "Neither the backup nor" in restore("environment", in_environment)
    assert "is not this backup's key" in restore("overridden", in_file, key="another")


@pytest.mark.slow
def test_a_backup_from_a_shell_that_lacks_the_servers_key_says_so(tmp_path):
    with site_in(tmp_path / "old") as old, site_in(tmp_path / "new") as new:
        old.env["SHENGJI_SECRET_KEY"] = "the server's"
        old.serve()
        Visitor(old.url).post("/play/")
        del old.env["SHENGJI_SECRET_KEY"]
        assert "Keep SHENGJI_SECRET_KEY" in old.run("backup", tmp_path / "backup").stdout
        assert "Neither the backup nor" in new.run("restore", tmp_path / "backup").stdout
        new.serve()
        Visitor(new.url).get("/healthz")
        assert "The secret key has changed" in new.log.read_text()


@pytest.mark.database
def test_a_running_site_is_backed_up_but_not_restored(new_site):
    server = new_site.serve()
    others = new_site.directory / "site.backup.part"
    others.write_text("someone's own")
    new_site.run("backup", "site.backup").check_returncode()
    backup = new_site.directory / "site.backup"
    assert sorted(new_site.directory.glob("site.backup*")) == [backup, others]
    assert (others.read_text(), backup.stat().st_mode & 0o777) == ("someone's own", 0o600)
    assert "is running" in new_site.run("restore", backup).stderr
    server.kill()
    assert new_site.run("restore", backup).returncode == 0

    if new_site.env["DATABASE_URL"]:
        piped = subprocess.check_output(["pg_restore", "--file=-"], input=backup.read_bytes())
        assert b"COPY public.accounts_title" in piped
    else:
        with closing(sqlite3.connect(backup)) as database:
            assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_git_ignores_the_manuals_backup():
    assert "*.backup" in (ROOT / ".gitignore").read_text().split()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a backup"),
        (b"SQLite format 3\0" + b"x" * 999, "not a backup"),
        (b"PGDMP", "Set DATABASE_URL"),
        (None, "No such file"),
    ],
)
def test_a_file_that_cannot_be_restored_is_named_for_what_it_is(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "backup").write_bytes(content)
    with Site(tmp_path) as site:
        refusal = site.run("restore", "backup").stderr
    assert cause in refusal
    assert "Traceback" not in refusal


def test_a_row_that_looks_like_the_end_of_a_zip_is_left_alone(tmp_path):
    rows = b"a database" + b"PK\x05\x06" + bytes(18)
    (path := tmp_path / "backup").write_bytes(rows)
    saving._append_key(path)
    assert path.read_bytes().startswith(rows)
    assert restoring._key_in(path) == settings.SECRET_KEY


def test_a_key_that_is_replaced_is_kept(tmp_path):
    old = secret_key.read_or_create(tmp_path)
    for _ in range(2):
        secret_key.replace(tmp_path, "new")
    assert [path.read_text() for path in sorted(tmp_path.glob("secret*"))] == ["new", old]
