import gc
import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib import import_module

import pytest
import time_machine
from django.apps import apps
from django.conf import settings
from django.db import connection
from django.db.backends.signals import connection_created
from django.dispatch import receiver
from django.utils import translation

from accounts.models import Title
from benchmarks.harness.servers import redis_server
from games.tables import lag
from shengji.operations.audit import audit
from tests.cast import lift_guards
from tests.games.tables.sitting import RoomSitting, Sitting
from tests.servers import Site, need
from tests.shengji.console.actions import clicker

DATABASES = {"db", "transactional_db"}
SERVERS = {"new_site", "site", "postgresql", "browser"}
DEFAULTS = {
    "accounts.migrations.0002_titles_and_cache": "add_defaults",
    "economy.migrations.0002_grants": "add_defaults",
    "games.tables.migrations.0002_rooms": "add_defaults",
    "games.tables.migrations.0006_few_rooms": "keep_few_rooms",
    "games.tables.migrations.0009_ladder": "make_ladder",
}


@receiver(connection_created)
def _reverse_unordered_rows(connection, **_):
    """SQLite's habit of giving rows oldest first would hide a query that names no order."""
    if connection.vendor == "sqlite":
        connection.connection.execute("PRAGMA reverse_unordered_selects = ON")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail any test that would be skipped")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if DATABASES & set(item.fixturenames):
            item.add_marker("database")
        if "transactional_db" in item.fixturenames:
            item.add_marker("concurrent")
        if SERVERS & set(item.fixturenames):
            item.add_marker("slow")


def pytest_collection_finish():
    """The modules and the tests live to the end, so the collector need not go over them again."""
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"would be skipped: {report.longrepr[-1]}"
    return report


@pytest.fixture
def frozen_time():
    with time_machine.travel(1_800_000_000, tick=False) as traveller:
        yield traveller


@pytest.fixture
def new_site(tmp_path):
    """A site of the test's own, not yet started."""
    with Site(tmp_path, postgresql_url=os.environ.get("TEST_DATABASE_URL")) as site:
        yield site


@pytest.fixture
def redis_url(tmp_path):
    need("redis-server")
    with redis_server(tmp_path) as redis:
        yield redis.url


@pytest.fixture
def sit(db, frozen_time):
    """Seats people at a new table."""
    return partial(Sitting, frozen_time)


@pytest.fixture
def sit_in_room(db, frozen_time):
    """Seats players in a room with stakes. Whatever they do, the books must stay sound."""
    yield partial(RoomSitting, frozen_time)
    assert audit() == []


@pytest.fixture
def committing_db(transactional_db):
    """For threads. Django empties every table afterwards, which the ledger would refuse."""
    yield
    lift_guards()


@pytest.fixture(scope="module")
def two_processes(django_db_setup):
    spawn = multiprocessing.get_context("spawn")
    arguments = str(connection.settings_dict["NAME"]), settings.SECRET_KEY, spawn.Barrier(2)
    with ProcessPoolExecutor(2, spawn, clicker.set_up, arguments) as processes:
        yield processes


@pytest.fixture(autouse=True)
def _with_defaults(request):
    """An earlier test that committed has left the tables empty."""
    for name in DATABASES & set(request.fixturenames):
        request.getfixturevalue(name)
        if not Title.objects.exists():
            for migration, function in DEFAULTS.items():
                getattr(import_module(migration), function)(apps, None)


@pytest.fixture(autouse=True)
def _in_english():
    """A request leaves its language active."""
    yield
    translation.deactivate()


@pytest.fixture(autouse=True)
def _without_lag():
    """One test's slowness must not stop the next one's clocks."""
    yield
    lag.meter.__init__()
