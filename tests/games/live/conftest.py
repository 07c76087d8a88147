import os
from contextlib import ExitStack
from functools import partial

import pytest

from tests.clients import Visitor
from tests.games.live.in_process import run_on_fake_clock
from tests.servers import Site


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    directory = tmp_path_factory.mktemp("site")
    with Site(directory, postgresql_url=os.environ.get("TEST_DATABASE_URL")) as site:
        site.serve("--host", "127.0.0.1")
        yield site


@pytest.fixture
def visit():
    with ExitStack() as stack:
        yield lambda site, count: [stack.enter_context(Visitor(site.url)) for _ in range(count)]


@pytest.fixture
def in_process(db, frozen_time, caplog):
    """A decorator that runs a scenario at once, against a hub on a fake clock."""
    yield partial(run_on_fake_clock, frozen_time)
    assert [each for each in caplog.get_records("call") if each.levelname == "ERROR"] == []
