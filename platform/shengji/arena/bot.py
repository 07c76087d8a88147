"""`shengji bot LEVEL`: one of our bots, as an outside program.

`benchmarks.bots.released_master` runs this file over the `games` of release 0.1.0, so it imports
only what that had.
"""

import argparse
import json
import sys
from typing import Any, Final
from zlib import crc32

import msgspec

from games.bots import club, novice
from games.bots.selfplay import Player
from games.rules.cards import Cards, parse_cards
from games.rules.views import SeatView

LEVELS: Final = ("novice", "club", "master")
PHASES: Final = {
    "declare": "dealing",
    "bury": "burying",
    "exchange": "exchanging",
    "call": "calling",
    "play": "playing",
}
CARD_FIELDS: Final = ("cards", "attempt", "hand", "kitty", "given_up")


class BadEntrant(Exception):
    pass


def player_at(level: str) -> Player:
    """Return a bot whose move depends only on its view, in whichever process it is asked."""
    if level != "master":
        return novice.choose if level == "novice" else club.choose
    try:
        from games.bots.master import search
    except ModuleNotFoundError:
        raise BadEntrant("master is off, because numba is not installed") from None

    def choose(view: SeatView) -> Cards:
        return search.choose(view, crc32(repr((view.seat, view.hand)).encode()))

    search.warm_up()
    return choose


def view_asked(line: str) -> SeatView:
    """Read a question of the protocol back into the view that it was made from."""
    asked = json.loads(line, object_hook=_with_cards)
    turn = None if asked["ask"] == "declare" else asked["seat"]
    fields = asked | {"phase": PHASES[asked["ask"]], "turn": turn, "score": None}
    fields["house"] = dict.fromkeys(asked.get("house", ()), True)
    if "variant" in asked:
        fields["variant"] = {"kind": asked["variant"], "seats": asked["seats"]}
        fields["calls"] = asked["calls"].split()
    return msgspec.convert(fields, SeatView)


def _with_cards(fields: dict[str, Any]) -> dict[str, Any]:
    return fields | {name: parse_cards(fields[name]) for name in CARD_FIELDS if name in fields}


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="shengji bot",
        description="Answer the arena's questions, one JSON object a line, as docs/bots.md has it.",
    )
    parser.add_argument("level", choices=LEVELS)
    level = parser.parse_args(arguments).level
    try:
        player = player_at(level)
        for number, line in enumerate(sys.stdin, 1):
            cards = _answer(player, level, line, number)
            print(json.dumps({"cards": " ".join(cards)}), flush=True)
    except BadEntrant as error:
        print(f"shengji bot: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _answer(player: Player, level: str, line: str, number: int) -> Cards:
    try:
        if level == "master" and "variant" in json.loads(line):
            raise BadEntrant("master plays only at four seats")
        return player(view_asked(line))
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise BadEntrant(f"line {number} is no question that can be answered: {error!r}") from None


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
