"""The workers import this module, so it must import no Django."""

import asyncio
import os

from games.live.thinking import Thinker


def die(_view):
    os._exit(1)


def fail(_view):
    raise ValueError("BJ BJ")


def where(_view):
    return os.getpid(), os.nice(0)


def test_bots_think_in_a_niced_process_that_is_replaced_if_it_dies(caplog):
    async def ask_each():
        thinker = Thinker()
        try:
            return [await thinker.ask(bot, None, 60) for bot in (die, fail, where)]
        finally:
            thinker.close()

    died, failed, (pid, niceness) = asyncio.run(ask_each())
    assert (died, failed) == (None, None)
    assert pid != os.getpid()
    assert niceness == min(19, os.nice(0) + 10)
    assert "BJ" not in caplog.text
