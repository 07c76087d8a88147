"""Keeping Python's own pauses short, in a process that holds thousands of sockets."""

import asyncio
import gc
import sys
from itertools import count
from typing import Final

YOUNG_SECONDS: Final = 0.2
FULL_EVERY: Final = 3000
"""Ten minutes. A full collection stops every table, but only it frees a closed socket's cycles."""


def prepare() -> None:
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 20, 1_000_000)
    # A move takes the interpreter's lock several times, and a busy thread would keep it for 5 ms.
    sys.setswitchinterval(0.0005)


async def collect_garbage() -> None:
    """Collect garbage at fixed intervals.

    Python goes by net growth, of which a steady load has little. Seconds' worth of young objects
    would pile up, and take a tenth of a second to look through.
    """
    for number in count(1):
        await asyncio.sleep(YOUNG_SECONDS)
        gc.collect(1 if number % FULL_EVERY else 2)
