import argparse
import json
import sys
from contextlib import ExitStack, closing
from statistics import fmean
from typing import Any, Final

from tqdm import trange

from games.bots.arena import deal_of, interval_of, play_pair
from games.rules.cards import Decks
from games.rules.house import STANDARD, SWITCH_NAMES, HouseRules, house_of
from games.rules.seats import MOST_SEATS
from games.rules.variants import STANDARD_GAME, Variant, variant_of
from shengji.arena.entrants import BadEntrant, Entrant

MAX_PAIRS: Final = 1_000_000


def main(arguments: list[str]) -> int:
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
    options = parser.parse_args(arguments)
    if not 2 <= options.pairs <= MAX_PAIRS:
        parser.error(f"--pairs must be from 2 to {MAX_PAIRS}")
    try:
        variant = variant_of(options.seats, options.friends)
        variant.check_decks(decks := options.decks or variant.usual_decks)
    except ValueError as error:
        parser.error(f"{error} (see --seats, --friends and --decks)")
    try:
        house = house_of(options.house)
        report = compare(options.a, options.b, options.pairs, decks, options.seed, house, variant)
    except BadEntrant as error:
        print(f"shengji arena: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    print(json.dumps(report) if options.json else _in_words(options.a, options.b, report))
    return 0


def compare(
    a: str,
    b: str,
    pairs: int,
    decks: Decks,
    seed: int,
    house: HouseRules = STANDARD,
    variant: Variant = STANDARD_GAME,
) -> dict[str, Any]:
    if "master" in (a, b) and variant != STANDARD_GAME:
        raise BadEntrant("master plays only at four seats")
    with ExitStack() as stack:
        one, other = (stack.enter_context(closing(Entrant(name))) for name in (a, b))
        scores = [
            play_pair(deal_of(seed, number, decks, house, variant), one, other)
            for number in trange(pairs, unit="pair", disable=None)
        ]
    return {
        "levels_per_round": round(fmean(scores), 4),
        "interval": [round(bound, 4) for bound in interval_of(scores)],
        "pairs": pairs,
        **_conduct(one),
        "b": _conduct(other),
    }


def _conduct(entrant: Entrant) -> dict[str, Any]:
    times = entrant.times_ms
    return {
        "illegal": entrant.illegal,
        "ms_mean": round(fmean(times), 2),
        "ms_max": round(max(times), 2),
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
