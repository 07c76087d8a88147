"""Keeping Python's own pauses short, in a process that holds thousands of sockets."""

import asyncio
import gc
import sys
from itertools import count
from typing import Final

YOUNG_SECONDS: Final = 0.2
WEIGH_EVERY: Final = 300
GROWTH_BEFORE_FULL: Final = 1.5


def prepare() -> None:
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 20, 1_000_000)
    # A move takes the interpreter's lock several times, and a busy thread would keep it for 5 ms.
    sys.setswitchinterval(0.0005)


async def collect_garbage() -> None:
    """Collect young garbage at fixed intervals, and all of it only once memory has grown by half.

    Python goes by net growth, of which a steady load has little. Seconds' worth of young objects
    would pile up, and take a tenth of a second to look through. A full collection stops every
    table, but only it frees a closed socket's cycles.
    """
    least = sys.getallocatedblocks()
    for number in count(1):
        await asyncio.sleep(YOUNG_SECONDS)
        gc.collect(1)
        if number % WEIGH_EVERY == 0:
            least = min(least, blocks := sys.getallocatedblocks())
            if blocks > GROWTH_BEFORE_FULL * least:
                gc.collect()
                least = sys.getallocatedblocks()
