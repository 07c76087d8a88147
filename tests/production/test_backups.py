"""A site is backed up in mid-play, and goes on from the backup on either database."""

import pytest

from tests.clients import Visitor, is_my_turn
from tests.servers import Site

CONTENTS = """
import hashlib, json
from django.apps import apps
for model in apps.get_models(include_auto_created=True):
    if model._meta.app_label != "console" and model.__name__ != "Pulse":
        rows = model._base_manager.order_by("pk").values()
        text = json.dumps(list(rows), default=str, sort_keys=True)
        print(model.__name__, len(rows), hashlib.sha256(text.encode()).hexdigest())
"""


def site_in(directory, postgresql_url):
    directory.mkdir()
    site = Site(directory, postgresql_url=postgresql_url)
    site.env["SHENGJI_SECRET_KEY"] = "the same on both"
    return site


@pytest.mark.slow
@pytest.mark.parametrize(("old", "new"), [("sqlite", "sqlite"), ("sqlite", "pg"), ("pg", "pg")])
def test_a_restored_site_is_whole_passes_the_audit_and_plays_on(request, tmp_path, old, new):
    urls = {"pg": request.getfixturevalue("postgresql").url if new == "pg" else None}
    backup = str(tmp_path / "网站 backup #1")
    with site_in(tmp_path / "old", urls.get(old)) as before:
        before.run("demo", "--rounds", "2").check_returncode()
        before.serve()
        guest = before.enter_context(Visitor(before.url))
        guest.post("/play/", bots="novice")
        view = guest.connect().until(is_my_turn)
        before.run("backup", backup).check_returncode()
        contents, record = before.python(CONTENTS), guest.get("/rounds/1/record.txt")
        assert "exists already" in before.run("backup", backup).stderr
        assert "has players already" in before.run("restore", backup).stderr

    with site_in(tmp_path / "new", urls.get(new)) as after, guest:
        restored = after.run("restore", backup)
        assert "The books are sound" in restored.stdout, restored.stderr
        assert after.python(CONTENTS) == contents
        after.serve()
        guest.url = after.url
        assert guest.get("/rounds/1/record.txt") == record
        assert after.run("replay", "-", input=record).returncode == 0
        socket = guest.connect()
        assert socket.until(is_my_turn)["round"] == view["round"]
        socket.play_round()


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
