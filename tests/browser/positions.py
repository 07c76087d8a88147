"""Stored positions. `store` plays one into a site's database through the real services."""

import json
import sys
import time
from itertools import count

import time_machine
from django.conf import settings
from django.db import transaction
from django.test import Client
from msgspec.structs import replace

from games.rules.cards import DECK, parse_cards
from games.rules.house import STANDARD, HouseRules
from games.rules.results.series import PlannedRounds
from games.rules.state import Phase
from games.rules.variants import OFFERED, STANDARD_GAME, variant_of
from games.tables.engine.commands import ChangeTerms, Declare
from games.tables.house_rules import MANNERS
from games.tables.store import presence
from games.tournaments.models import FormatName
from tests.games.tables.sitting import RoomSitting, Sitting, stacked_deal
from tests.games.tournaments.events import Event, short_hands


def pairs(suit, ranks):
    return " ".join(f"{suit}{rank} {suit}{rank}" for rank in ranks)


# Seat 0 is banker. Given `plays`, it declares spades; unless they are None, it buries the kitty
# as it came, and they are played.
POSITIONS = {
    "dealing": {"decks": 4, "hands": ["H2", "H2", "H2", "H2"]},
    "burying": {"hands": ["S2 H5 HT"], "kitty": "D3 D3 D4 D4 D5 D6 D7 DK", "plays": None},
    "leading": {"hands": ["S2 H9 H8 H8 H4 H4", "H5 H5"], "plays": []},
    "no trump": {"hands": ["BJ BJ"], "declared": "BJ BJ", "plays": []},
    "tractor": {"hands": ["S2 HA HA HK HK"], "plays": []},
    "following": {
        "hands": [
            "S2 HA HA HK HK",
            f"H3 H3 H7 H9 HJ {pairs('C', '456789TJQK')}",
            f"{pairs('H', '4568TQ')} H7 H9 HJ",
        ],
        "plays": ["HA HA HK HK"],
    },
    "an ordinary hand": {
        "hands": [
            "S2 HQ HQ HJ HJ",
            "LJ D2 SA ST S8 S8 S7 S7 S4 HK H9 H6 H6 H3 CA CQ CT C7 C5 C3 DK DJ D9 D9 D5",
        ],
        "plays": ["HQ HQ HJ HJ"],
    },
    "sixty cards": {
        "decks": 4,
        "hands": [" ".join(DECK[:-2])],
        "kitty": "BJ LJ S2 H2 HT HT HT BJ",
        "plays": None,
    },
    "one way to follow": {
        "hands": ["S2 HA HA", f"H3 H3 H7 {pairs('C', '3456789TJQK')}"],
        "plays": ["HA HA"],
    },
    "long names": {
        "hands": ["S2"],
        "plays": [],
        "name": "W" * 19,
        "house": HouseRules(failed_throw_costs=True),
    },
    "gathering": {"people": 2},
    "result": {"hands": ["S2"], "plays": [], "is_played_out": True},
    "careless": {
        "hands": ["S2"],
        "kitty": "BJ BJ LJ LJ SK SK ST ST",
        "plays": [],
        "is_played_out": True,
    },
    "stacks": {"decks": 4, "hands": ["S2 HA HA HA HK", "H9 H9 H9 H7 H7 H5"], "plays": []},
    "all dealt": {"decks": 4, "hands": ["H2 H2", "H2 H2"], "is_dealt": True},
    "four-deck result": {"decks": 4, "hands": ["S2"], "plays": [], "is_played_out": True},
    "last trick": {"hands": ["S2"], "plays": [], "is_at_last_trick": True},
    # The banker is last to play, and has a whole trick behind them.
    "three long plays": {
        "decks": 4,
        "name": "W" * 19,
        "house": HouseRules(failed_throw_costs=True),
        "hands": [
            "S2 C3",
            f"CA {pairs('H', '9TJQKA')}",
            f"C4 {pairs('H', '345678')}",
            f"C5 {pairs('H', '345678')}",
        ],
        "plays": [
            *["C3", "CA", "C4", "C5"],
            *(pairs("H", ranks) for ranks in ("9TJQKA", "345678", "345678")),
        ],
    },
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


def large(variant):
    """Seat 0 is banker and calls aces. Seat 1 holds the first, which `friend` has it play."""
    runs = ["JQ", "9T", "78", "56", "34", "JQ", "9T", "78"][: variant.seats]
    hands = [f"{pairs('C', ranks)} H{ranks[0]}" for seat, ranks in enumerate(runs)]
    hands[0] = f"S2 DA {pairs('C', 'KA')} H3"
    hands[1] += " HA"
    calls = [" ".join(["HA/1", "DA/1", "HK/2"][: variant.call_count])][: variant.call_count]
    tricks = [*(each[:11] for each in hands[1:]), "H3", "HA"]
    table = {"people": variant.seats, "variant": variant, "decks": 4, "name": "W" * 19}
    table["house"] = HouseRules(failed_throw_costs=True)
    dealt = table | {"hands": hands, "kitty": "D3 D3 D4 D4 D5 D6"}
    plays = [*calls, pairs("C", "KA"), *tricks]
    return {
        "gathering": table | {"people": 3},
        "burying": dealt | {"plays": None},
        "buried": dealt | {"plays": []},
        "leading": dealt | {"plays": calls},
        "following": dealt | {"plays": plays[:-1]},
        "long plays": dealt | {"plays": plays[: len(calls) + variant.seats - 1]},
        "friend": dealt | {"plays": plays},
        "result": dealt | {"plays": plays, "is_played_out": True},
    }


POSITIONS |= {
    f"{variant.seats} {variant.kind} {name}": position
    for variant in OFFERED[1:]
    for name, position in large(variant).items()
}
POSITIONS["six friends"] = large(variant_of(6, friends=True))["friend"] | {"house": STANDARD}
del POSITIONS["six friends"]["name"]


def store(name):
    """Prints the table's address and each seat's session cookie."""
    position = {"decks": 2, "kitty": "", "house": STANDARD, "variant": STANDARD_GAME} | POSITIONS[
        name
    ]
    dealing_seconds = settings.PACE * 13 if position.get("is_dealt") else 0
    began = time.time() - dealing_seconds
    with time_machine.travel(began, tick=False) as traveller, transaction.atomic():
        table = Sitting(
            traveller,
            position.get("people", 4),
            position["decks"],
            clocks=None,
            house=position["house"],
            variant=position["variant"],
        )
        for seat, user in enumerate(table.users if "name" in position else []):
            user.nickname = f"{position['name']}{seat}"
            user.save()
        if "hands" in position:
            table.deal(
                stacked_deal(
                    position["decks"],
                    position["hands"],
                    position["kitty"],
                    variant=position["variant"],
                )
            )
            table.wait(dealing_seconds)
        if "plays" in position:
            _play(table, position.get("declared", "S2"), position["plays"])
        if position.get("is_at_last_trick"):
            _play_to_last_card(table)
        if position.get("is_played_out"):
            table.play_until(Phase.FINISHED)
    sessions = [session_of(user) for user in table.users]
    print(json.dumps({"path": table.table.get_absolute_url(), "sessions": sessions}))


def store_rated():
    """Prints the address and session of someone who has played a rated round with bots."""
    with time_machine.travel(time.time(), tick=False) as traveller, transaction.atomic():
        table = RoomSitting(traveller, ratings=(0,), plan="rounds", rounds=4, stake=0)
        table.play_round()
        presence.disconnect(table.users[0].pk, "socket 0")
    print(table.table.get_absolute_url(), session_of(table.users[0]))


def store_climbed():
    """Prints the table of someone whose last win, alone with bots, passed a rating of 100."""
    with time_machine.travel(time.time(), tick=False) as traveller, transaction.atomic():
        for first_seed in count(1):
            table = RoomSitting(traveller, ratings=[99])
            table.seeds = count(first_seed)
            if 0 in table.play_round().round.score.winners:
                break
    sessions = [session_of(table.users[0])]
    print(json.dumps({"path": table.table.get_absolute_url(), "sessions": sessions}))


def store_home():
    """Prints a family's table of one round, at which seat 1 is asked to exchange."""
    house = HouseRules(kitty_exchange=True)
    with time_machine.travel(time.time(), tick=False) as traveller, transaction.atomic():
        table = Sitting(traveller, plan=PlannedRounds(1), clocks=None, house=house)
        table.ask(0, ChangeTerms(replace(table.state.terms, **dict.fromkeys(MANNERS, True))))
        table.deal(replace(stacked_deal(2, ["S2", "H2 H2"]), house=house))
        _play(table, "S2", [])
    sessions = [session_of(user) for user in table.users]
    print(json.dumps({"path": table.table.get_absolute_url(), "sessions": sessions}))


def store_standings():
    """Prints the address of a Swiss tournament that has been played out."""
    with (
        time_machine.travel(time.time(), tick=False) as traveller,
        transaction.atomic(),
        short_hands(),
    ):
        event = Event(traveller, FormatName.SWISS, pairs=6, stages=3, rounds=1)
        event.play_out()
    print(json.dumps(event.tournament.get_absolute_url()))


def store_each_line():
    for name in sys.stdin:
        store(name.strip())


def store_pages():
    """Prints every page's path, by who opens it, for a site on which something has happened."""
    with time_machine.travel(time.time(), tick=False) as traveller, transaction.atomic():
        table = RoomSitting(traveller)
        won = table.play_round().round_id
        escaped = table.deal().round_id
        table.escape(0)
        with short_hands():
            events = [
                Event(traveller, each, pairs=5, stages=2, rounds=1) for each in FormatName.values
            ]
            for event in events:
                event.play_out()
        coming = Event(traveller, "swiss", pairs=2, stages=1, organiser=table.users[0]).tournament
        private = Sitting(traveller, people=1).table.get_absolute_url()
    user = table.users[0]
    visitors = "/ /lobby/ /rules/ /help/ /tables/new/ /tables/find/ /nowhere/ /leaderboards/rating/"
    entrances = "signup/ login/ password/reset/ password/reset/done/ password/reset/key/1-x/"
    pages = {
        "visitor": [
            *visitors.split(),
            *(f"/accounts/{each}" for each in entrances.split()),
            private,
            "/tournaments/",
            *(event.tournament.get_absolute_url() for event in events),
        ],
        "player": [
            *["/lobby/", "/titles/", "/wallet/", "/leaderboards/coins/"],
            *(
                f"/accounts/{each}"
                for each in ("", "settings/", "tokens/", "email/", "password/change/", "delete/")
            ),
            *(f"/rounds/{each}/" for each in (won, escaped)),
            f"/rounds/{won}/replay/",
            *(
                f"/tournaments/{coming.pk}/{each}"
                for each in ("", "edit/", "paste/", "rulings/cancel/")
            ),
            f"/series/{table.state.series_id}/",
            f"{user.get_absolute_url()}rounds/",
            user.get_absolute_url(),
        ],
    }
    print(json.dumps({"pages": pages, "sessions": {"player": session_of(user)}}))


def session_of(user):
    client = Client()
    client.force_login(user)
    return client.session.session_key


def _play(table, declared, plays):
    table.wait(settings.PACE * 12)
    table.ask(0, Declare(parse_cards(declared)))
    kitty = table.play_until(Phase.BURYING).round.kitty
    if plays is not None:
        for cards in (" ".join(kitty), *plays):
            table.move(cards)


def _play_to_last_card(table):
    while max(map(len, (round_ := table.state.round).hands)) > 1:
        table.move(None if round_.plays else round_.hands[round_.turn][0])
