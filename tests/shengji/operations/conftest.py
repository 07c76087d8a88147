import pytest

from benchmarks.harness.servers import postgresql_server
from tests.servers import need


@pytest.fixture
def postgresql():
    """A server of the test's own, which it may kill."""
    need("postgres")
    with postgresql_server() as server:
        yield server
