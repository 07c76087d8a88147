"""Reading questions and writing answers, one JSON object a line."""

import codecs
import io
import json
from collections.abc import Iterator
from typing import Final, TextIO

import msgspec

from shengji.referee.questions import Answer, BadQuestion, Question

MAX_LINE_CHARACTERS: Final = 65_536

_decoder: Final[msgspec.json.Decoder[Question]] = msgspec.json.Decoder(Question)


def answer_all(questions: io.BufferedReader, answers: TextIO) -> bool:
    """Answer each line as it comes, and say whether all were good. Blank lines get no answer."""
    all_good = True
    for line in _lines(questions):
        answer = answer_line(line)
        all_good &= "error" not in answer
        print(json.dumps(answer), file=answers, flush=True)
    return all_good


def answer_line(line: str) -> Answer:
    if len(line) > MAX_LINE_CHARACTERS:
        return {"error": f"the line is longer than {MAX_LINE_CHARACTERS} characters"}
    try:
        return _decoder.decode(line).answer()
    except (msgspec.DecodeError, BadQuestion) as error:
        return {"error": str(error)}
    except RecursionError:
        return {"error": "the JSON is nested too deeply"}


def _lines(stream: io.BufferedReader) -> Iterator[str]:
    """Lines as Notepad or PowerShell may save them. An overlong one is cut just past the limit."""
    is_utf16 = stream.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    text = io.TextIOWrapper(stream, "utf-16" if is_utf16 else "utf-8", errors="replace")
    while line := text.readline(MAX_LINE_CHARACTERS + 1):
        if len(line.removesuffix("\n")) > MAX_LINE_CHARACTERS:
            while (rest := text.readline(MAX_LINE_CHARACTERS)) and not rest.endswith("\n"):
                pass
            yield line
        elif question := line.removeprefix("\ufeff").strip():
            yield question
