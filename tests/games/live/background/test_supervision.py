import asyncio
from unittest.mock import AsyncMock

from games.live.background import supervision


def test_a_job_that_fails_is_logged_and_begun_again(caplog, monkeypatch):
    monkeypatch.setattr(supervision, "RETRY_SECONDS", 0)
    job = AsyncMock(side_effect=[ValueError("first"), None])
    asyncio.run(supervision.keep_running(job))
    assert (job.await_count, "first" in caplog.text) == (2, True)
