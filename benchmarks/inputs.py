"""The worst text of each kind that users can send, at a quarter of its limit and at the whole."""

import json
import logging
import os
import sys
import tempfile
import timeit
from collections.abc import Callable
from contextlib import suppress
from typing import Final

import django

MOST_SECONDS: Final = 1
MOST_GROWTH: Final = 8
"""For four times the text. Quadratic time would give 16."""
NOISE_SECONDS: Final = 0.02

FILLERS: Final = (
    "\r",
    " ",
    "\u0301\u0316",
    "\ufdfa",
    "(",
    "://:",
    "?key=",
    "1",
    "a ",
    "/t/",
    "王",
    "王 ",
)

Reader = Callable[[str], object]


def readers() -> dict[str, tuple[Reader, int]]:
    """Each with the most bytes that can reach it."""
    from accounts.names.rosters import read_roster
    from accounts.names.spelling import name_key
    from games.rules.record import MAX_RECORD_BYTES, read_record
    from games.tables.codes import codes_in
    from games.tournaments.forms.name_finder import NameFinder
    from games.tournaments.forms.paste_preview import MAX_LINE_LENGTH, MAX_LIST_LENGTH
    from games.tournaments.forms.tournament import TournamentForm
    from shengji.console.actions.people.sign_in_links import MAX_ROSTER_LENGTH
    from shengji.operations.logs import PlainFormatter
    from shengji.referee.lines import MAX_LINE_CHARACTERS, answer_line

    def log(text: str) -> str:
        return PlainFormatter().format(logging.makeLogRecord({"msg": text}))

    # Ten thousand players, among whom every run of a filler's characters is a name.
    runs = {name_key(each * length) for each in ("a", "1", "王") for length in range(1, 21)}
    finder = NameFinder(runs | {f"player{number}" for number in range(10_000)})

    def paste(text: str) -> object:
        starts = range(0, min(len(text), MAX_LIST_LENGTH), MAX_LINE_LENGTH)
        return [finder.read(text[start : start + MAX_LINE_LENGTH]) for start in starts]

    return {
        "A record": (lambda text: read_record(text.encode()), MAX_RECORD_BYTES),
        "A referee's line": (lambda text: answer_line(json.dumps(text)), MAX_LINE_CHARACTERS),
        "A name": (name_key, 1_000_000),
        "A tournament's name": (TournamentForm.base_fields["name"].to_python, 1_000_000),
        "A pasted list": (paste, 3 * MAX_LIST_LENGTH),
        "A roster": (read_roster, MAX_ROSTER_LENGTH),
        "A table's code": (codes_in, 16_000),
        "A path in the log": (log, 16_000),
    }


def seconds(read: Reader, filler: str, size: int) -> float:
    text = filler * (size // len(filler.encode()))

    def attempt() -> None:
        with suppress(ValueError):
            read(text)

    return min(timeit.repeat(attempt, number=1, repeat=2))


def main() -> int:
    is_met = True
    for name, (read, limit) in readers().items():
        whole, filler = max((seconds(read, each, limit), each) for each in FILLERS)
        growth = whole / seconds(read, filler, limit // 4)
        print(f"{name:22} {1000 * whole:7.1f} ms, {growth:4.1f} times a quarter's, for {filler!a}")
        is_met &= whole < MOST_SECONDS and (growth < MOST_GROWTH or whole < NOISE_SECONDS)
    return int(not is_met)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as directory:
        os.environ.update(DJANGO_SETTINGS_MODULE="shengji.settings", SHENGJI_DATA_DIR=directory)
        django.setup()
        sys.exit(main())
