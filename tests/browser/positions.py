"""Stored positions. `store` plays one into a site's database through the real services."""

import json
import time

import time_machine
from django.conf import settings
from django.db import transaction
from django.test import Client

from games.rules.cards import parse_cards
from games.rules.state import Phase
from games.tables.commands import Declare
from tests.games.tables.sitting import Sitting, stacked_deal


def pairs(suit, ranks):
    return " ".join(f"{suit}{rank} {suit}{rank}" for rank in ranks)


# Seat 0 is banker. Given `plays`, it declares spades; unless they are None, it buries the kitty
# as it came, and they are played.
POSITIONS = {
    "dealing": {"decks": 4, "hands": ["H2", "H2", "H2", "H2"]},
    "burying": {"hands": ["S2 H5 HT"], "kitty": "D3 D3 D4 D4 D5 D6 D7 DK", "plays": None},
    "leading": {"hands": ["S2 H9 H8 H8 H4 H4", "H5 H5"], "plays": []},
    "following": {
        "hands": [
            "S2 HA HA HK HK",
            f"H3 H3 H7 H9 HJ {pairs('C', '456789TJQK')}",
            f"{pairs('H', '4568TQ')} H7 H9 HJ",
        ],
        "plays": ["HA HA HK HK"],
    },
    "sixty cards": {"decks": 4, "hands": ["S2 BJ LJ"], "plays": None},
    "four long plays": {
        "decks": 4,
        "hands": [
            f"S2 {pairs('H', 'JQKA')}",
            pairs("H", "789T"),
            pairs("H", "3456"),
            pairs("H", "3456"),
        ],
        "plays": [pairs("H", "JQKA"), pairs("H", "789T"), pairs("H", "3456"), pairs("H", "3456")],
    },
}


def store(name):
    """Prints the table's address and each seat's session cookie."""
    position = {"decks": 2, "kitty": ""} | POSITIONS[name]
    with time_machine.travel(time.time(), tick=False) as traveller, transaction.atomic():
        table = Sitting(traveller, decks=position["decks"], clocks=None)
        table.deal(stacked_deal(position["decks"], position["hands"], position["kitty"]))
        if "plays" in position:
            _play(table, position["plays"])
    sessions = []
    for user in table.users:
        client = Client()
        client.force_login(user)
        sessions.append(client.session.session_key)
    print(json.dumps({"path": table.table.get_absolute_url(), "sessions": sessions}))


def _play(table, plays):
    table.wait(settings.PACE * 12)
    table.ask(0, Declare(parse_cards("S2")))
    kitty = table.play_until(Phase.BURYING).round.kitty
    if plays is not None:
        for cards in (" ".join(kitty), *plays):
            table.move(cards)
