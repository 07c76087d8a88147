from functools import partial

import pytest

from tests.games.tables.sitting import Sitting


@pytest.fixture
def sit(db, frozen_time):
    """Seats people at a new table."""
    return partial(Sitting, frozen_time)
