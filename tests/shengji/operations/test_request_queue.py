import asyncio

from shengji.operations.server import request_queue


def begun(paths, monkeypatch, turn_seconds):
    """How many requests begin while none ends."""
    monkeypatch.setattr(request_queue, "TURN_SECONDS", turn_seconds)

    async def run():
        started, may_end = [], asyncio.Event()

        async def django(scope, receive, send):
            started.append(scope)
            await may_end.wait()

        application = request_queue.RequestQueue(django)
        requests = asyncio.gather(*(application({"path": path}, None, None) for path in paths))
        for _ in range(100):
            await asyncio.sleep(0)
        count = len(started)
        may_end.set()
        await requests
        assert len(started) == len(paths)
        return count

    return asyncio.run(run())


def test_a_crowd_of_requests_begins_a_few_at_a_time_and_a_probe_at_once(monkeypatch):
    assert begun([*["/"] * 10, "/healthz"], monkeypatch, 60) == request_queue.PAGES_AT_ONCE + 1


def test_slow_requests_give_up_their_turns(monkeypatch):
    assert begun(["/"] * 10, monkeypatch, 0) == 10
