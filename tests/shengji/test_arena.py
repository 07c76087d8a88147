"""The arena, and our bots as outside programs."""

import json
import subprocess
import sys
from random import Random

import pytest

from benchmarks.bots.released_master import released
from games.bots import club, novice
from games.bots.arena import deal_of, play_pair
from games.rules.house import SWITCH_NAMES, house_of
from games.rules.variants import OFFERED
from shengji.arena.bot import view_asked
from shengji.arena.command import compare
from shengji.arena.contest import BadLog, Contest, is_clear, pairs_of
from shengji.arena.entrants import question_of
from tests.servers import BIN, ROOT

CONTEST = Contest("club", "novice", 2, 1)


def arena(*arguments):
    command = [BIN / "shengji", "arena", *arguments, "--pairs", "3", "--json"]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.slow
def test_the_arena_is_even_between_equals_and_repeats_itself():
    assert json.loads(arena("club", "club").stdout)["interval"] == [0, 0]
    one, other = (
        json.loads(arena(*pair, "--decks", "3").stdout)
        for pair in (("club", "novice"), ("novice", "club"))
    )
    assert (one["levels_per_round"], one["illegal"]) == (-other["levels_per_round"], 0)


@pytest.mark.slow
def test_an_outside_program_plays_and_its_illegal_moves_are_counted():
    report = json.loads(arena(f"cmd:{sys.executable} {ROOT}/docs/example_bot.py", "club").stdout)
    assert report["levels_per_round"] < 0 < report["illegal"] < 30


@pytest.mark.parametrize(
    ("player", "cause"),
    [
        ("champion", "is not novice"),
        ("cmd:/no/such", "cannot start"),
        ("cmd:true", "has stopped"),
        ("cmd:cat", "answered"),
    ],
)
def test_a_bad_player_is_named(player, cause):
    done = arena(player, "club")
    assert (done.returncode, cause in done.stderr, "Traceback" in done.stderr) == (1, True, False)


def scores(*arguments, **options):
    return [pair.score for pair in pairs_of(*arguments, **options)]


@pytest.mark.slow
def test_two_processes_give_the_scores_of_one_in_the_same_order():
    alone = scores(CONTEST, 8)
    assert len(set(alone)) > 1
    assert scores(CONTEST, 8, jobs=2) == alone


@pytest.mark.slow
def test_a_run_goes_on_from_its_log_though_that_was_cut_off_in_a_line(tmp_path):
    log = tmp_path / "pairs.jsonl"
    first = list(pairs_of(CONTEST, 3, log=log))
    log.write_bytes(log.read_bytes()[:-9])
    again = list(pairs_of(CONTEST, 5, log=log))
    assert again[:2] == first[:2]
    assert [pair.score for pair in again] == scores(CONTEST, 5)
    assert list(pairs_of(CONTEST, 5, log=log)) == again


def test_another_contests_log_or_any_other_file_is_refused_and_left_alone(tmp_path):
    log, notes = tmp_path / "pairs.jsonl", tmp_path / "notes.txt"
    scores(Contest("club", "novice", 2, seed=2), 1, log=log)
    notes.write_text("no line's end")
    for file in (log, notes):
        before = file.read_bytes()
        with pytest.raises(BadLog, match="not a log of these players"):
            scores(CONTEST, 2, log=file)
        assert file.read_bytes() == before


@pytest.mark.slow
def test_it_stops_once_the_result_is_clear_and_seldom_by_chance():
    assert compare(Contest("novice", "novice", 2, 1), 1000, bar=0.1)["pairs"] == 50
    random = Random(1)
    runs = [[random.gauss(0, 1) for _ in range(400)] for _ in range(100)]
    assert sum(any(is_clear(run[:n], 0) for n in (50, 100, 200, 400)) for run in runs) < 5


@pytest.mark.slow
def test_a_partner_sits_opposite_both_players():
    def beside_novice(view):
        return (novice if view.seat > 1 else club).choose(view)

    expected = [play_pair(deal_of(1, n, 2), beside_novice, novice.choose) for n in range(4)]
    assert scores(Contest("club", "novice", 2, 1, partner="novice"), 4) == expected


@pytest.mark.slow
@pytest.mark.parametrize("variant", OFFERED)
@pytest.mark.parametrize("rules", [(), SWITCH_NAMES])
def test_a_question_holds_the_whole_view(variant, rules):
    def choose(view):
        assert view_asked(json.dumps(question_of(view))) == view
        return club.choose(view)

    play_pair(deal_of(1, 0, variant.usual_decks, house_of(rules), variant), choose, club.choose)


@pytest.mark.slow
@pytest.mark.parametrize("level", ["club", pytest.param("master", marks=pytest.mark.slow)])
def test_a_bot_plays_the_same_as_an_outside_program(level):
    report = compare(Contest(f"cmd:{BIN / 'shengji'} bot {level}", level, 2, 1), 2)
    assert (report["interval"], report["illegal"]) == ([0, 0], 0)


@pytest.mark.parametrize("line", ["play", "[]", '{"ask": "play", "seat": 0, "hand": "H1"}'])
def test_the_bot_names_a_line_that_is_no_question(line):
    done = subprocess.run(
        [BIN / "shengji", "bot", "club"], input=line, capture_output=True, text=True
    )
    assert (done.returncode, "line 1" in done.stderr, "Traceback" in done.stderr) == (
        1,
        True,
        False,
    )


@pytest.mark.full
def test_the_first_releases_master_can_be_seated():
    report = compare(Contest(released("master"), "novice", 2, 1), 10, jobs=2)
    assert report["illegal"] == 0 < report["levels_per_round"]
