"""Which requests begin, wait or are refused, on a clock that the test moves."""

import asyncio

import pytest

from games.tables import lag, middleware
from shengji.operations.server.request_queue import MOST_IN_PROGRESS, TURNS, RequestQueue
from tests.games.live.in_process import FakeClock

SEATED = f"shengji_session=key; shengji_seat={middleware._pass_for('key')}"


class Crowd:
    """Requests to a Django that takes so long over each."""

    def __init__(self, seconds):
        self.queue, self.seconds, self.begun = RequestQueue(self.django), seconds, []

    async def django(self, scope, receive, send):
        self.begun.append(scope["path"])
        await asyncio.sleep(self.seconds)
        await send({"status": 200, "headers": []})

    async def ask(self, path="/", after=0, method="GET", cookie=""):
        """Return the status, the seconds that it took, and the headers."""
        await asyncio.sleep(after)
        loop, sent = asyncio.get_running_loop(), []
        started = loop.time()

        async def send(message):
            sent.append(message)

        scope = {"path": path, "method": method, "headers": [(b"cookie", cookie.encode())]}
        await self.queue(scope, None, send)
        return sent[0]["status"], loop.time() - started, dict(sent[0]["headers"])


@pytest.fixture
def together(frozen_time):
    async def gather(*requests):
        return await asyncio.gather(*requests)

    def run(*requests):
        with asyncio.Runner(loop_factory=FakeClock(frozen_time).new_loop) as runner:
            return runner.run(gather(*requests))

    return run


def test_at_three_times_what_it_can_serve_most_are_refused_at_once_and_none_waits_long(
    together, caplog
):
    crowd = Crowd(0.1)
    answers = together(*(crowd.ask(after=n / (30 * TURNS)) for n in range(1200)))
    refused = [(seconds, headers) for status, seconds, headers in answers if status == 503]
    assert 400 <= len(answers) - len(refused) <= 480
    assert max(seconds for _status, seconds, _headers in answers) < 4
    assert sum(seconds < 0.01 for seconds, _headers in refused) > 0.75 * len(refused)
    assert all(each[b"retry-after"] == each[b"refresh"] for _seconds, each in refused)
    assert caplog.text.count("Some are refused") == 1


def test_a_seated_player_and_a_probe_go_before_a_crowd_and_a_forged_pass_does_not(together):
    crowd = Crowd(0.1)
    *_crowd, seated, probe, forged = together(
        *(crowd.ask() for _ in range(200)),
        crowd.ask("/t/CODE/", 2, cookie=SEATED),
        crowd.ask("/readyz", 2),
        crowd.ask("/t/CODE/", 2, cookie=SEATED.replace("=key", "=other")),
    )
    assert [(each[0], each[1] < 0.25) for each in (seated, probe)] == [(200, True)] * 2
    assert (forged[0], lag.meter.spans()) == (503, [])


def test_a_form_waits_longer_and_is_never_sent_again_by_itself(together):
    crowd = Crowd(0.4)
    answers = together(*(crowd.ask(method="POST") for _ in range(100)))
    assert [status for status, _seconds, _headers in answers[:60]] == [200] * 60
    assert (answers[-1][0], b"refresh" in answers[-1][2]) == (503, False)


def test_forms_and_pages_take_turns(together):
    crowd = Crowd(0.2)
    *forms, page = together(*(crowd.ask(method="POST") for _ in range(60)), crowd.ask(after=2))
    assert ({each[0] for each in forms}, page[0], page[1] < 0.5) == ({200}, 200, True)
    *_pages, form = together(*(crowd.ask() for _ in range(60)), crowd.ask(after=1, method="POST"))
    assert (form[0], form[1] < 0.5) == (200, True)


def test_stuck_requests_hold_few_threads_and_leave_room_for_the_seated(together):
    crowd = Crowd(20)
    together(
        *(crowd.ask(after=n / 10) for n in range(100)), crowd.ask("/t/CODE/", 9, cookie=SEATED)
    )
    assert crowd.begun == [*["/"] * MOST_IN_PROGRESS, "/t/CODE/"]
    assert [round((end - start) / 1000) for start, end in lag.meter.spans()] == [20]


def test_one_seated_player_cannot_stop_the_clocks_by_reloading(together):
    crowd = Crowd(0.1)
    together(*(crowd.ask("/t/CODE/", n / 100, cookie=SEATED) for n in range(1000)))
    assert lag.meter.spans() == []
    assert not crowd.queue._by_pass


def test_nor_by_queueing_their_page_behind_their_own_files(together):
    crowd = Crowd(0.1)
    files = (crowd.ask("/words.js", cookie=SEATED) for _ in range(100))
    *_files, page = together(*files, crowd.ask("/t/CODE/", 0.01, cookie=SEATED))
    assert (page[0], lag.meter.spans()) == (200, [])


def test_stuck_probes_hold_few_threads_and_delay_no_other_kind(together):
    crowd = Crowd(20)
    answers = together(*(crowd.ask("/readyz") for _ in range(300)), crowd.ask("/healthz", 1))
    assert crowd.begun == ["/readyz", "/readyz", "/healthz"]
    assert {(status, seconds < 4) for status, seconds, _headers in answers[2:-1]} == {(503, True)}
