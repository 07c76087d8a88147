import asyncio
import os
from contextlib import closing

from prometheus_client import REGISTRY

from games.bots import club
from games.live import thinking
from games.live.thinking import Thinker
from games.rules.views import view_of
from tests.games.bots.test_master import in_play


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


def test_a_table_gets_the_heuristics_move_from_a_worker_that_does_not_answer(monkeypatch):
    monkeypatch.setattr(thinking, "DEADLINE_SECONDS", 0)
    view = view_of(state := in_play(2, 0)[1], state.turn)

    async def ask():
        with closing(Thinker()) as thinker:
            return await thinker.moves(view, "master")

    assert asyncio.run(ask()) == (club.choose(view),)
    assert REGISTRY.get_sample_value("shengji_bot_fallbacks_total", {"cause": "no_answer"}) == 1
