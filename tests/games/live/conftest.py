import os
from contextlib import ExitStack

import pytest

from tests.clients import Visitor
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
