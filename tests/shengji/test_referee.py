import json
import subprocess

import pytest

from shengji.referee.lines import answer_line
from tests.servers import BIN

SHAPE = {"op": "shape", "decks": 2, "level": "2", "trump": "S", "lead": "H3 H3"}
GOOD, ANSWER = json.dumps(SHAPE), {"units": [[2, 1]]}
ESCAPE = {"op": "escape", "during_round": False, "ratings": [0] * 4, "stake": 100}
FRIENDS = SHAPE | {
    "op": "friends",
    "seats": 5,
    "banker": 0,
    "calls": [{"card": "HA", "copy": 1}],
    "tricks": [["H3", "H4", "H5", "H6", "HA"]],
    "kitty": "",
}


def referee(data):
    done = subprocess.run([BIN / "shengji", "referee"], input=data, capture_output=True)
    assert done.stderr == b""
    return [json.loads(line) for line in done.stdout.splitlines()], done.returncode


def test_a_bad_line_gets_an_error_and_the_rest_go_on():
    lines = [
        GOOD.encode(),
        b"{",
        b"\xff\xfe",
        b'{"a":' + b"[" * 60_000,
        b"x" * 200_000,
        GOOD.encode(),
    ]
    answers, status = referee(b"\n".join(lines))
    assert (answers[0], answers[-1], status) == (ANSWER, ANSWER, 1)
    assert [list(answer) for answer in answers[1:-1]] == [["error"]] * 4


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_from_windows_reads_like_a_clean_one(encoding):
    noted = json.dumps(SHAPE | {"note": "拖拉机", "expect": None}, ensure_ascii=False)
    assert referee(f"{noted}\r\n\r\n  {GOOD}\t\r\n".encode(encoding)) == ([ANSWER] * 2, 0)


def test_each_answer_comes_before_the_next_question_is_read():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([BIN / "shengji", "referee"], text=True, **pipes) as process:
        print(GOOD, file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline()) == ANSWER


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        (SHAPE | {"op": "dance"}, "dance"),
        (SHAPE | {"decks": 5}, "decks"),
        (SHAPE | {"level": "1"}, "level"),
        (SHAPE | {"trump": "X"}, "trump"),
        (SHAPE | {"lead": "H3 H1"}, "lead: 'H1' is not a card"),
        (SHAPE | {"lead": "H3 H3 H3"}, "3 copies of H3 with 2 decks"),
        (SHAPE | {"lead": "H3 C3"}, "one suit"),
        (SHAPE | {"lead": ""}, "one or more cards"),
        (SHAPE | {"op": "follow"}, "hand"),
        (SHAPE | {"op": "throw", "others": ["", ""]}, "others"),
        (SHAPE | {"op": "winner", "plays": ["H3", "H4", "H5", "H6 H7"]}, "as many cards"),
        (ESCAPE | {"ratings": [0]}, "ratings"),
        (ESCAPE | {"stake": -1}, "stake"),
        (ESCAPE | {"planned_rounds": 4}, "played_rounds"),
        (ESCAPE | {"target": "A"}, "levels"),
        (ESCAPE | {"seats": 6}, "only for four seats"),
        ({"op": "deal", "seats": 7, "decks": 2}, "7 seats need 3 or 4 decks"),
        (SHAPE | {"op": "winner", "seats": 5, "plays": ["H3"] * 4}, "5 seats need 5, not 4"),
        (FRIENDS | {"seats": 4}, "Finding Friends is for 5 to 8 seats"),
        (FRIENDS | {"banker": 5}, "banker: a seat is from 0 to 4"),
        (FRIENDS | {"calls": [{"card": "BJ", "copy": 1}]}, "calls: 5 seats need 1"),
        (FRIENDS | {"tricks": [["H3"] * 4]}, "tricks: 5 seats need 5"),
        ([], "object"),
    ],
)
def test_an_error_names_its_cause(question, cause):
    assert cause in answer_line(json.dumps(question))["error"]


@pytest.mark.parametrize("series", [{}, {"planned_rounds": 8, "played_rounds": 0}])
def test_leaving_an_open_series_or_before_the_first_deal_is_free(series):
    assert answer_line(json.dumps(ESCAPE | series)) == {"rating": 0, "coins": 0}


@pytest.mark.parametrize(
    "question",
    [
        SHAPE | {"op": "follow", "hand": "H4 H4 H5", "play": "H4 H4 H4"},
        SHAPE | {"op": "declare", "standing": None, "seat": 0, "cards": "H2 H2 H2"},
    ],
)
def test_trying_more_copies_than_exist_is_illegal(question):
    assert answer_line(json.dumps(question)) == {"legal": False}
