"""Log lines that hold no card and no secret."""

import json
import logging
import re
import traceback
from datetime import UTC, datetime
from typing import Any, Final

_KEYS: Final = re.compile(
    r"(/(?:first-run|reset/key|confirm-email|invite|in)/|[?&](?:key|code)=)[^\s&'\"]+"
)
_PASSWORDS: Final = re.compile(r"(://[^\s:/@]{0,256}:)[^\s@]{1,1024}(?=@)")


class PlainFormatter(logging.Formatter):
    """Gives an exception by its type and stack alone, since its message could quote a hand or a
    row.
    """

    def format(self, record: logging.LogRecord) -> str:
        fields = self.fields(record)
        return "{time} {level} {logger}: {message}".format(**fields) + "".join(
            f"\n{line}" for line in fields.get("traceback", ())
        )

    def fields(self, record: logging.LogRecord) -> dict[str, Any]:
        error = record.exc_info[1] if record.exc_info else None
        message = record.getMessage()
        for quoted in filter(None, (repr(error), str(error)) if error else ()):
            whole = rf"(?<!\w){re.escape(quoted)}(?!\w)"
            message = re.sub(whole, type(error).__name__, message)
        return {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "process": record.process,
            "message": _PASSWORDS.sub(r"\1…", _KEYS.sub(r"\1…", message)),
        } | ({"traceback": _stack_of(error)} if error else {})


class JsonFormatter(PlainFormatter):
    def format(self, record: logging.LogRecord) -> str:
        return json.dumps(self.fields(record), ensure_ascii=False)


def _stack_of(error: BaseException, depth: int = 4) -> list[str]:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [f"  {frame.filename}:{frame.lineno} in {frame.name}" for frame in frames]
    cause = error.__cause__ or error.__context__
    causes = _stack_of(cause, depth - 1) if cause and depth else []
    return [*causes, f"Traceback of {type(error).__module__}.{type(error).__qualname__}", *lines]
