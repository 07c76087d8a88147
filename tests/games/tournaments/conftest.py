from functools import partial

import pytest

from shengji.operations.audit import audit
from tests.games.tournaments.events import Event, short_hands


@pytest.fixture
def hold(db, frozen_time, caplog):
    """Sets a tournament up, with every pair checked in."""
    with short_hands():
        yield partial(Event, frozen_time)
    assert audit() == []
    assert [each for each in caplog.get_records("call") if each.levelname == "ERROR"] == []
