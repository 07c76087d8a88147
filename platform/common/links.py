"""Links as a chat passes them on, with the rest of the message stuck to their end."""

import re
from typing import Final

_URL_SAFE: Final = re.compile(r"[0-9A-Za-z_-]*")


def url_safe_start(text: str) -> str:
    """A key from a link, without any words that follow it."""
    return match[0] if (match := _URL_SAFE.match(text)) else ""
