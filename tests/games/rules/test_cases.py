"""The referee's question files, each line a test."""

import json
from pathlib import Path
from random import Random

import pytest

from shengji.referee.lines import answer_line

CASE_FILES = sorted((Path(__file__).parent / "cases").glob("*.jsonl"))
CASES = [
    pytest.param(json.loads(line), id=f"{path.stem}:{number}")
    for path in CASE_FILES
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
]
CARD_FIELDS = ("lead", "hand", "play", "kitty", "cards", "others", "plays")


def shuffled(value, random):
    if isinstance(value, list):
        return [shuffled(each, random) for each in value]
    return " ".join(random.sample(value.split(), len(value.split())))


@pytest.mark.parametrize("case", CASES)
def test_the_referee_gives_the_right_answer_whatever_the_order_of_cards(case):
    random = Random(0)
    mixed = case | {field: shuffled(case[field], random) for field in CARD_FIELDS if field in case}
    assert answer_line(json.dumps(case)) == case["expect"]
    assert answer_line(json.dumps(mixed)) == case["expect"]


def test_no_case_has_gone_missing():
    assert len(CASES) == 1988
