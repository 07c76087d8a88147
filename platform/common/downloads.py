"""Sending a file of any size without holding it in memory."""

from collections.abc import AsyncIterator

from asgiref.sync import sync_to_async
from django.http import StreamingHttpResponse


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
