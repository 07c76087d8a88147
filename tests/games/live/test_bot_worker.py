import asyncio
import threading
import time
from contextlib import closing

import pytest
from prometheus_client import REGISTRY

from benchmarks.harness.servers import wait_for
from games.bots import club
from games.live import bot_pool, bot_worker
from games.live.bot_pool import BotPool
from games.live.bot_worker import BotRequest, answer_request
from games.rules.views import view_of
from tests.games.bots.test_master import in_play


@pytest.mark.slow
def test_the_search_gives_way_while_it_compiles_and_when_the_request_has_waited(monkeypatch):
    # As in a worker that has just started.
    monkeypatch.setattr(bot_worker, "_is_compiled", threading.Event())
    monkeypatch.setattr(bot_worker, "_compiling", threading.Lock())
    view = view_of(state := in_play(2, 0)[1], state.turn)

    def ask(waited=0):
        return answer_request(BotRequest(view, "master", 1, time.monotonic() - waited))

    assert ask()[:2] == ((club.choose(view),), "compiling")
    bot_worker._is_compiled.wait(300)
    wait_for(lambda: ask().fallback == "", "a whole search")
    assert ask(waited=1)[:2] == ((club.choose(view),), "busy")


def test_the_web_process_imports_no_numba(new_site):
    assert (
        new_site.python(
            "import sys, shengji.asgi, games.history.tasks; print('numba' in sys.modules)"
        )
        == "False"
    )


def test_a_table_gets_the_heuristics_move_from_a_worker_that_does_not_answer(monkeypatch):
    monkeypatch.setattr(bot_pool, "DEADLINE_SECONDS", 0)
    view = view_of(state := in_play(2, 0)[1], state.turn)

    async def ask():
        with closing(BotPool()) as bots:
            return (await bots.answer(view, "master")).moves

    def unanswered():
        return REGISTRY.get_sample_value("shengji_bot_fallbacks_total", {"cause": "no_answer"}) or 0

    before = unanswered()
    assert asyncio.run(ask()) == (club.choose(view),)
    assert unanswered() == before + 1
