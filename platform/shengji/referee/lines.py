"""Reading questions and writing answers, one JSON object a line."""

import io
import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Final, TextIO

import msgspec
import webencodings

from shengji.referee.questions import Answer, BadQuestion, Question

MAX_LINE_CHARACTERS: Final = 65_536

_decoder: Final[msgspec.json.Decoder[Question]] = msgspec.json.Decoder(Question)


def answer_all(questions: io.BufferedReader, answers: TextIO) -> bool:
    """Answer each line as it comes, and say whether all were good. Blank lines get no answer."""
    all_good = True
    for line in _lines(questions):
        # Files that were joined have a byte-order mark at the start of each.
        question = line if len(line) > MAX_LINE_CHARACTERS else line.removeprefix("\ufeff").strip()
        if not question:
            continue
        answer = answer_line(question)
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
    """Yield each line as soon as it ends.

    Of an overlong one, only enough is kept to show that it is.
    """
    chunks, _encoding = webencodings.iter_decode(iter(stream.read1, b""), "utf-8")
    line = ""
    for chunk in chain(chunks, "\n"):
        *ended, unended = re.split("[\r\n]", chunk)
        for piece in ended:
            yield line + piece
            line = ""
        line = (line + unended)[: MAX_LINE_CHARACTERS + 1]
