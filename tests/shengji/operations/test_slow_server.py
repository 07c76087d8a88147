"""A server that is slowed, or whose database is locked or full, costs its players nothing."""

import json
import resource
import signal
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from urllib.error import HTTPError

import pytest

from benchmarks.harness.servers import free_port, wait_for
from tests.cast import PASSWORD
from tests.clients import Visitor, is_my_turn
from tests.faults import full_disk, locked_database
from tests.servers import Site

pytestmark = pytest.mark.slow

PACE = 0.1
"""A turn has 2 seconds and a reserve of 6, and 6.5 are allowed for getting ready."""


@pytest.fixture
def site(tmp_path):
    with Site(tmp_path, pace=PACE) as site:
        site.expects_errors = True
        site.server = site.serve()
        yield site


@contextmanager
def slowed(site, seconds):
    """It runs for a fiftieth of each second, so that its pulse never goes stale."""
    site.server.process.send_signal(signal.SIGSTOP)
    yield
    for _ in range(seconds):
        time.sleep(1)
        site.server.process.send_signal(signal.SIGCONT)
        time.sleep(0.02)
        site.server.process.send_signal(signal.SIGSTOP)
    site.server.process.send_signal(signal.SIGCONT)


@contextmanager
def locked(site, seconds):
    with locked_database(site):
        yield
        time.sleep(seconds)


@contextmanager
def full(site, seconds):
    """Writes fail at once, so that nothing waits."""
    with full_disk(site.server):
        yield
        time.sleep(seconds)


def rows(site, query):
    with closing(sqlite3.connect(site.sqlite)) as database:
        return database.execute(query).fetchall()


def two_in_a_rated_series(site):
    players = [site.enter_context(Visitor(site.url)) for _ in range(2)]
    for name, each in zip(("Ann", "Bo"), players, strict=True):
        each.post("/accounts/signup/", username=name, password1=PASSWORD, password2=PASSWORD)
    for each in players:
        each.submit("/rooms/4/play/")
    return players, [each.connect() for each in players]


@pytest.mark.parametrize(("fault", "seconds"), [(slowed, 10), (locked, 4), (locked, 12), (full, 4)])
def test_no_timeout_lost_reserve_or_escape(site, fault, seconds):
    players, (ann, bo) = two_in_a_rated_series(site)
    bo.until(lambda view: "round" in view)
    bo.ask("auto", on=True)
    while ann.until(is_my_turn)["round"]["phase"] != "playing":
        ann.ask(**ann.hinted_move())
    move = ann.hinted_move()
    with fault(site, seconds):
        if fault is locked:
            ann.connection.send(json.dumps({"type": move.pop("kind"), "id": "sent"} | move))
        elif fault is full:
            assert ann.ask(**move)["code"] == "unavailable"
    assert (ann.ask("ping") if fault is locked else ann.ask(**move))["type"] == "done"
    ann.ask("auto", on=True)

    for each in (ann, bo):
        each.until(lambda view: view["stage"] == "between_rounds")
    bo.ask("ready")
    ann.connection.close()
    with fault(site, seconds):
        pass
    players[0].get(f"/t/{players[0].code}/")
    assert players[0].connect().ask("ready")["type"] == "done"
    events = [
        each["type"]
        for (text,) in rows(site, "SELECT events FROM tables_entry")
        for each in json.loads(text)
    ]
    assert ("clocked" in events, rows(site, "SELECT * FROM series_escape")) == (False, [])
    assert {"stood_still", "resumed"} & set(events)


def refusal_of(ask):
    with pytest.raises(HTTPError) as refusal:
        ask()
    assert refusal.value.code == 503
    return refusal.value.read().decode()


@pytest.mark.parametrize(
    ("fault", "cause"),
    [(lambda site: full_disk(site.server), "the disk is full"), (locked_database, "is locked")],
)
def test_pages_and_the_probe_say_what_is_wrong(site, fault, cause):
    guest = Visitor(site.url)
    wait_for(lambda: guest.status("/readyz") == 200, "the first pulse")
    guest.get("/")
    with fault(site):
        assert cause in refusal_of(lambda: guest.submit("/play/"))
        wait_for(lambda: guest.status("/readyz") == 503, "the pulse to go stale")
        assert cause in refusal_of(lambda: guest.get("/readyz"))
    assert "data-code" in guest.submit("/play/")


def test_forms_sent_to_a_locked_database_leave_the_pages_their_threads(site):
    guest = Visitor(site.url)
    guest.get("/")
    with locked_database(site), ThreadPoolExecutor(15) as pool:
        wait_for(lambda: guest.status("/readyz") == 503, "the pulse to go stale")
        forms = [pool.submit(refusal_of, lambda: guest.submit("/play/")) for _ in range(15)]
        assert all("is locked" in each.result() for each in forms)
        assert guest.status("/rules/") == 200
    assert "(database locked)" in site.log.read_text()


def test_a_backup_that_has_no_room_says_so_and_leaves_nothing(site):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000,) * 2)

    done = site.run("backup", "site.backup", preexec_fn=limit)
    assert (done.returncode, done.stderr.count("\n"), "the disk is full" in done.stderr) == (
        1,
        1,
        True,
    )
    assert list(site.directory.glob("site.backup*")) == []


def test_a_second_server_without_redis_is_warned_of(site):
    site.serve(port=free_port())
    wait_for(lambda: "Another `shengji serve`" in site.log.read_text(), "the warning")
