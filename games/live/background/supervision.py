"""Background jobs have nobody to raise to, so a failure is logged and the job begun again."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Final

RETRY_SECONDS: Final = 1

logger = logging.getLogger(__name__)


async def keep_running(job: Callable[[], Awaitable[None]]) -> None:
    """Run the job until it returns or is cancelled, and start it again whenever it fails."""
    while True:
        try:
            return await job()
        except Exception:
            logger.exception("%r failed, and will start again", job)
            await asyncio.sleep(RETRY_SECONDS)
