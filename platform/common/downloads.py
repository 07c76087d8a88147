"""Sending a file of any size without holding it in memory."""

from collections.abc import AsyncIterator, Iterator

from asgiref.sync import sync_to_async
from django.http import StreamingHttpResponse
from django.utils import timezone, translation

from common.db.snapshots import snapshot


def read_as_sent(parts: Iterator[str]) -> Iterator[str]:
    """Wrap the parts of a file that are read from the database while it is being sent.

    They are made after the middleware has returned, and so are given the reader's language and
    zone. One transaction keeps the file consistent, and lets its cursor work behind PgBouncer.
    """
    language, zone = translation.get_language(), timezone.get_current_timezone()

    def wrapped() -> Iterator[str]:
        with snapshot():
            while True:
                with translation.override(language), timezone.override(zone):
                    part = next(parts, None)
                if part is None:
                    return
                yield part

    return wrapped()


class Download(StreamingHttpResponse):
    async def __aiter__(self) -> AsyncIterator[bytes]:
        """Send the parts as they are made. Django would gather all of a plain iterator first.

        An asynchronous one it would gzip piece by piece, of which Chromium reads only the first.
        """
        parts = iter(self)
        read = sync_to_async(lambda: next(parts, None))
        try:
            while (part := await read()) is not None:
                yield part
        except Exception:
            # Django does not close a response that fails, and its connection would be lost.
            await sync_to_async(self.close)()
            raise
