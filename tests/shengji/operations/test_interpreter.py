import asyncio
import gc
import weakref

from shengji.operations.server import interpreter


class Cycle:
    def __init__(self):
        self.me = self


def test_old_garbage_is_collected_only_once_memory_has_grown(monkeypatch):
    blocks = [1000]
    monkeypatch.setattr(interpreter, "YOUNG_SECONDS", 0)
    monkeypatch.setattr(interpreter, "WEIGH_EVERY", 1)
    monkeypatch.setattr("sys.getallocatedblocks", lambda: blocks[-1])

    async def outlives(*sizes):
        cycle = Cycle()
        is_alive = weakref.ref(cycle)
        gc.collect(1)
        del cycle
        collecting = asyncio.create_task(interpreter.collect_garbage())
        for size in sizes:
            blocks.append(size)
            for _ in range(3):
                await asyncio.sleep(0)
        collecting.cancel()
        return is_alive() is not None

    gc.disable()
    try:
        assert asyncio.run(outlives(1000, 1400))
        assert not asyncio.run(outlives(1000, 1600))
        assert not asyncio.run(outlives(2000, 1000, 1600))
    finally:
        gc.enable()
