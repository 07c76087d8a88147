"""Running a measurement in this process, on an empty SQLite site that is thrown away."""

import os
import sys
import tempfile
from collections.abc import Callable
from typing import NoReturn

import django


def run_and_exit(measure: Callable[[], bool]) -> NoReturn:
    """Exit with 1 if the measurement misses its target."""
    with tempfile.TemporaryDirectory() as directory:
        os.environ |= {
            "DJANGO_SETTINGS_MODULE": "shengji.settings",
            "SHENGJI_DATA_DIR": directory,
            "DATABASE_URL": "",
        }
        django.setup()
        sys.exit(not measure())
