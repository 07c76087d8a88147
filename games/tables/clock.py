"""The time now, and the site's pace. The engine is given both, and reads neither."""

import time

from django.conf import settings

from games.tables.engine.delays import scaled_ms


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def paced_ms(seconds: float) -> int:
    return scaled_ms(seconds, settings.PACE)
