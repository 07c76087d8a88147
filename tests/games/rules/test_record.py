import re
from functools import cache
from random import Random

import pytest

from games.rules.record import BadRecord, read_record, write_record
from games.rules.state import Round
from tests.games.rules.test_whole_rounds import steps


@cache
def record_of(decks, number, moves=None):
    history = steps(decks, number)[:moves]
    events = [event for events, _ in history for event in events]
    return write_record(history[0][1].deal, events, ["王小明\nplay 0 BJ"]), history[-1][1]


@pytest.mark.parametrize("decks", [2, 3, 4])
@pytest.mark.parametrize("number", range(6))
def test_a_record_plays_back_to_the_same_round(decks, number):
    text, state = record_of(decks, number)
    assert read_record(text.encode()) == state


def test_so_does_one_that_was_abandoned():
    text, state = record_of(2, 1, moves=20)
    assert (text.endswith("abandoned\n"), read_record(text.encode())) == (True, state)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode("utf-16"),
        lambda text: ("\ufeff" + text).encode("utf-16-be"),
        lambda text: (text + "\r" * 250_000).encode(),
        lambda text: (text + "# " + "\u0301\u0316" * 60_000).encode(),
        lambda text: text.encode("gbk"),
        lambda text: ("\n\n" + text.replace("\n", " \t\n\n  ")).rstrip().encode(),
        lambda text: text.lower().encode(),
        lambda text: text.upper().encode(),
        lambda text: re.sub(r"\b([SHCD]|level )T\b", r"\g<1>10", text).encode(),
        lambda text: text.replace(" ", "\u3000\xa0\u200b").replace("H", "Ｈ").encode(),
    ],
)
def test_it_reads_the_same_after_notepad_or_a_chat(save):
    text, state = record_of(2, 1)
    assert read_record(save(text)) == state


@pytest.mark.parametrize(
    ("start", "wrong", "cause"),
    [
        ("Shengji", "Shengji record 2", "only version 1"),
        ("Shengji", "hello", "begins with"),
        ("decks", "decks 5", "one of 2, 3, 4"),
        ("level", "banker 1", "`level` should come here"),
        ("seed", "seed 12", "64 hexadecimal"),
        ("hand 1", "hand 1 BJ", "does not deal"),
        ("hand 1", "hand 7 BJ", "a seat from 0 to 3"),
        ("play", "play 0 H1", "'H1' is not a card"),
        ("play", "shout", "begins no kind of line"),
        ("play", "result 80 attackers 0", "not over"),
        ("bury", "play 0 BJ", "cannot be done at this point"),
        ("result", "result 1 banker 9", "the play gives"),
        ("result", "abandoned", "the round is over"),
    ],
)
def test_the_first_wrong_line_is_named(start, wrong, cause):
    lines = record_of(2, 1)[0].split("\n")
    at = next(at for at, line in enumerate(lines) if line.startswith(start))
    with pytest.raises(BadRecord, match=f"^line {at + 1}: .*{cause}"):
        read_record("\r\n".join([*lines[:at], wrong, *lines[at + 1 :]]).encode())


def test_a_record_that_was_cut_short_is_no_result():
    with pytest.raises(BadRecord, match="ends without"):
        read_record(record_of(2, 1)[0].partition("# trick 9")[0].encode())


@pytest.mark.slow
@pytest.mark.parametrize("tries", [500, pytest.param(30_000, marks=pytest.mark.full)])
def test_fuzzing_gives_only_named_errors(tries):
    random, refused = Random(tries), 0
    pieces = re.split(rb"(\s)", record_of(2, 1)[0].encode())
    for _ in range(tries):
        mangled = list(pieces)
        for _ in range(random.randint(1, 3)):
            at = random.randrange(random.choice([40, len(mangled)]))
            new = random.choice(
                [[], [random.randbytes(2)], random.sample(pieces, 3), ["²".encode()]]
            )
            mangled[at : at + random.choice([0, 1, 1, 9999])] = new
            mangled += [b""] * 40
        try:
            assert isinstance(read_record(b"".join(mangled)), Round)
        except BadRecord as error:
            refused += bool(re.match(r"line \d+: \S", str(error)))
    assert refused > tries / 2
