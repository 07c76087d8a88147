import time

from games.bots import club
from games.live import thoughts
from games.live.thoughts import Question, think
from games.rules.views import view_of
from tests.games.bots.test_master import in_play
from tests.servers import wait_for


def test_the_search_gives_way_while_it_compiles_and_when_the_question_has_waited():
    view = view_of(state := in_play(2, 0)[1], state.turn)

    def ask(waited=0):
        return think(Question(view, "master", 1, time.monotonic() - waited))

    assert ask() == ((club.choose(view),), "compiling")
    thoughts._is_compiled.wait(300)
    wait_for(lambda: ask().fallback == "", "a whole search")
    assert ask(waited=1) == ((club.choose(view),), "busy")


def test_the_web_process_imports_no_numba(new_site):
    assert (
        new_site.python(
            "import sys, shengji.asgi, games.history.tasks; print('numba' in sys.modules)"
        )
        == "False"
    )
