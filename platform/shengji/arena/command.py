import argparse
import json
import os
import sys
from contextlib import closing
from pathlib import Path
from statistics import fmean
from typing import Any, Final

from tqdm import tqdm

from games.bots.arena import interval_of
from games.rules.house import SWITCH_NAMES, house_of
from games.rules.seats import MOST_SEATS
from games.rules.variants import STANDARD_GAME, variant_of
from shengji.arena.bot import BadEntrant
from shengji.arena.contest import BadLog, Contest, is_clear, pairs_of
from shengji.arena.entrants import Conduct

MAX_PAIRS: Final = 1_000_000
MAX_JOBS: Final = 256


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="shengji arena",
        description="Play each deal twice with the sides swapped, and report on A. A player is "
        "novice, club, master or cmd:<command>, which speaks the protocol of docs/bots.md.",
    )
    parser.add_argument("a", metavar="A")
    parser.add_argument("b", metavar="B")
    parser.add_argument("--pairs", type=int, default=100, help="deals (default: 100)")
    parser.add_argument("--decks", type=int, choices=(2, 3, 4), help="(default: by the seats)")
    parser.add_argument("--seats", type=int, choices=range(4, MOST_SEATS + 1), default=4)
    parser.add_argument("--friends", action="store_true", help="play Finding Friends")
    parser.add_argument(
        "--house",
        action="append",
        default=[],
        choices=SWITCH_NAMES,
        metavar="NAME",
        help="a house rule, such as kitty_exchange; it may be repeated",
    )
    parser.add_argument("--seed", type=int, default=1, help="chooses the deals (default: 1)")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--partner", metavar="PLAYER", help="who sits opposite both A and B")
    parser.add_argument(
        "--jobs",
        type=int,
        metavar="N",
        help="processes, or 0 for every core (default: 0, or 1 with an outside program)",
    )
    parser.add_argument(
        "--log", type=Path, metavar="FILE", help="keep pairs here, and go on from them"
    )
    parser.add_argument(
        "--until-clear-of",
        type=float,
        metavar="LEVELS",
        help="stop early once A's score is plainly above or below this",
    )
    return parser


def main(arguments: list[str]) -> int:
    parser = _parser()
    options = parser.parse_args(arguments)
    if not 0 <= (options.jobs or 0) <= MAX_JOBS:
        parser.error(f"--jobs must be from 0 to {MAX_JOBS}")
    if not 2 <= options.pairs <= MAX_PAIRS:
        parser.error(f"--pairs must be from 2 to {MAX_PAIRS}")
    try:
        variant = variant_of(options.seats, options.friends)
        variant.check_decks(decks := options.decks or variant.usual_decks)
    except ValueError as error:
        parser.error(f"{error} (see --seats, --friends and --decks)")
    house = house_of(options.house)
    contest = Contest(options.a, options.b, decks, options.seed, house, variant, options.partner)
    # An outside program may count on being started once.
    is_alone = options.jobs is None and any(name.startswith("cmd:") for name in contest.names)
    jobs = 1 if is_alone else min(options.jobs or os.cpu_count() or 1, options.pairs)
    try:
        report = compare(contest, options.pairs, jobs, options.log, options.until_clear_of)
    except BadEntrant as error:
        print(f"shengji arena: {error}", file=sys.stderr)
        return 1
    except (BadLog, OSError) as error:
        print(f"shengji arena: cannot use the log {options.log}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    print(json.dumps(report) if options.json else _in_words(options.a, options.b, report))
    return 0


def compare(
    contest: Contest, count: int, jobs: int = 1, log: Path | None = None, bar: float | None = None
) -> dict[str, Any]:
    """Play up to `count` pairs, or fewer once the score is clear of `bar`, and report on A."""
    if contest.variant != STANDARD_GAME and "master" in contest.names:
        raise BadEntrant("master plays only at four seats")
    if contest.variant != STANDARD_GAME and contest.partner:
        raise BadEntrant("--partner is only for four seats")
    pairs, scores = [], []
    with closing(pairs_of(contest, count, jobs, log)) as played:
        for pair in tqdm(played, total=count, unit="pair", disable=None):
            pairs.append(pair)
            scores.append(pair.score)
            if bar is not None and is_clear(scores, bar):
                break
    return {
        "levels_per_round": round(fmean(scores), 4),
        "interval": [round(bound, 4) for bound in interval_of(scores)],
        "pairs": len(pairs),
        **_summed([pair.a for pair in pairs]),
        "b": _summed([pair.b for pair in pairs]),
    }


def _summed(conduct: list[Conduct]) -> dict[str, Any]:
    decisions = sum(each.decisions for each in conduct)
    return {
        "illegal": sum(each.illegal for each in conduct),
        "ms_mean": round(sum(each.ms_total for each in conduct) / decisions, 2),
        "ms_max": round(max(each.ms_max for each in conduct), 2),
    }


def _in_words(a: str, b: str, report: dict[str, Any]) -> str:
    low, high = report["interval"]
    advance = "{}: {illegal} illegal; {ms_mean} ms a decision, {ms_max} at most"
    is_few = report["pairs"] < 30
    caution = ["That is too few pairs for the interval to be trusted."] if is_few else []
    return "\n".join(
        [
            f"{a} scores {report['levels_per_round']:+.2f} levels a round against {b} "
            f"(95%: {low:+.2f} to {high:+.2f}, over {report['pairs']} pairs)",
            *caution,
            advance.format(a, **report),
            advance.format(b, **report["b"]),
        ]
    )
