"""The workers import this module, so it must import no Django."""

import asyncio
import os
from concurrent.futures import Future
from types import SimpleNamespace

import pytest

from games.live.bot_pool import BotPool


def die(_view):
    os._exit(1)


def fail(_view):
    raise ValueError("BJ BJ")


def where(_view):
    return os.getpid(), os.nice(0)


@pytest.mark.slow
def test_bots_think_in_a_niced_process_that_is_replaced_if_it_dies(caplog):
    async def ask_each():
        bots = BotPool()
        try:
            return [await bots.ask(bot, None, 60) for bot in (die, fail, where)]
        finally:
            bots.close()

    died, failed, (pid, niceness) = asyncio.run(ask_each())
    assert (died, failed) == (None, None)
    assert pid != os.getpid()
    assert niceness == min(19, os.nice(0) + 10)
    assert "BJ" not in caplog.text


def test_a_cancellation_is_not_lost_to_an_answer_that_comes_with_it(monkeypatch):
    async def cancel_as_it_answers(turns_between):
        bots, answer = BotPool(), Future()
        pool = SimpleNamespace(submit=lambda *_: answer)
        monkeypatch.setattr(bots, "_running_pool", lambda: pool)
        asking = asyncio.create_task(bots.ask(where, None, 60))
        await asyncio.sleep(0)
        answer.set_result("BJ")
        for _ in range(turns_between):
            await asyncio.sleep(0)
        was_in_time = asking.cancel()
        await asyncio.wait([asking])
        assert asking.cancelled() == was_in_time

    for turns in range(5):
        asyncio.run(cancel_as_it_answers(turns))
