import pytest

from tests.browser.players import chromium, players_in, position_store, take_seat
from tests.servers import Site


@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def new_player(browser):
    with players_in(browser) as new_player:
        yield new_player


@pytest.fixture(scope="package")
def site(browser, tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), pace=0.1) as site:
        site.serve("--host", "127.0.0.1")
        yield site


@pytest.fixture(scope="package")
def store_position(site):
    with position_store(site) as store:
        yield store


@pytest.fixture
def at_position(site, store_position, new_player):
    """Stores a position, and gives a function that opens it as one of its seats."""

    def store(name):
        stored = store_position(name)
        return lambda seat, **options: take_seat(new_player(**options), site, stored, seat)

    return store
