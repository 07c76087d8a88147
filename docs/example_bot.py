"""A small outside program for the arena: `shengji arena "cmd:python docs/example_bot.py" novice`.

It follows suit with its lowest cards. That is sometimes illegal, since it ignores pairs.
"""

import json
import sys
from typing import Any


def choose(view: dict[str, Any]) -> list[str]:
    lowest_first = view["hand"].split()[::-1]

    def suit_of(card: str) -> str:
        is_trump = card in ("BJ", "LJ") or card[1] == view["level"] or card[0] == view["trump"]
        return "trump" if is_trump else card[0]

    if view["ask"] == "declare":
        return view["offers"][0].split()
    if view["ask"] == "bury":
        return lowest_first[: len(view["kitty"].split())]
    if not view["plays"]:
        return lowest_first[:1]
    lead = view["plays"][0]["cards"].split()
    return sorted(lowest_first, key=lambda card: suit_of(card) != suit_of(lead[0]))[: len(lead)]


for line in sys.stdin:
    print(json.dumps({"cards": " ".join(choose(json.loads(line)))}), flush=True)
