"""Visitors who ask for pages at a steady rate, whether or not earlier ones were answered."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Final, NamedTuple
from urllib.parse import urlsplit

GIVES_UP_SECONDS: Final = 30


class Answer(NamedTuple):
    status: int
    """0 if none came."""
    seconds: float
    head: bytes = b""


async def ask(url: str, path: str, cookies: str, csrf_token: str = "") -> Answer:
    """With a token, it posts an empty form."""
    address, started = urlsplit(url), time.perf_counter()
    lines = [f"{'POST' if csrf_token else 'GET'} {path} HTTP/1.1", f"Host: {address.netloc}"]
    if csrf_token:
        lines += [f"X-CSRFToken: {csrf_token}", "Content-Length: 0"]
        cookies += f"; shengji_csrf={csrf_token}"
    lines += [f"Cookie: {cookies}", "Accept-Encoding: gzip", "Connection: close", "", ""]
    with suppress(OSError, IndexError):
        async with asyncio.timeout(GIVES_UP_SECONDS):
            reader, writer = await asyncio.open_connection(address.hostname, address.port)
            try:
                writer.write("\r\n".join(lines).encode())
                head = (await reader.read()).partition(b"\r\n\r\n")[0]
                return Answer(int(head.split()[1]), time.perf_counter() - started, head)
            finally:
                writer.close()
    return Answer(0, time.perf_counter() - started)


async def ask_steadily(
    url: str, path: str, cookies: Iterator[str], rate: float, seconds: float, csrf_token: str = ""
) -> list[Answer]:
    started, asking = time.perf_counter(), []
    for number in range(1, round(rate * seconds) + 1):
        asking.append(asyncio.create_task(ask(url, path, next(cookies), csrf_token)))
        await asyncio.sleep(started + number / rate - time.perf_counter())
    return await asyncio.gather(*asking)
