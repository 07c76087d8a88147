"""Choosing a deal in which one seat's play matters, and playing that seat for comparison."""

from collections.abc import Iterable
from functools import partial, reduce
from hashlib import sha256
from itertools import islice, takewhile
from statistics import fmean
from typing import Final, NamedTuple

from games.bots import club
from games.bots.selfplay import Player, play_on, play_round
from games.rules.cards import RANKS, Cards
from games.rules.events import RoundEvent, Scored, Shuffled
from games.rules.moves import decide_shuffle
from games.rules.seats import SEATS, side_of
from games.rules.state import Phase, apply, begin
from games.rules.tricks.legal_plays import legal_plays
from games.rules.views import SeatView

SEAT: Final = 0
CARELESS_PLAYERS: Final = 4
ENOUGH_POINTS: Final = 25
"""How far careful play must beat careless play, on average, for a deal to be chosen at once."""


class Opening(NamedTuple):
    deal: Shuffled
    events: tuple[RoundEvent, ...]
    """Up to the banker's taking the kitty."""


def choose_opening(seeds: Iterable[str]) -> Opening:
    """Return the first deal that care wins and carelessness loses, or else the nearest to it."""
    judged = []
    for opening in map(_opening, seeds):
        turns_on_play, gap = _judge(opening)
        if turns_on_play and gap >= ENOUGH_POINTS:
            return opening
        judged.append(((turns_on_play, gap), opening))
    return max(judged, key=lambda each: each[0])[1]


def masters_points(opening: Opening) -> int:
    """Return the attackers' points with `master` in the seat. Calling this imports numba."""
    from games.bots.master import search

    return result_with(opening, partial(search.choose, seed=0)).captured


def result_with(opening: Opening, player: Player) -> Scored:
    players = [player if seat == SEAT else club.choose for seat in SEATS]
    *_earlier, (_events, last) = play_on(
        reduce(apply, opening.events, begin(opening.deal)), players
    )
    if last.score is None:
        raise LookupError("a round that was played out has no score")
    return last.score


def _opening(seed: str) -> Opening:
    """The level and the banker come from a hash, so that knowing them tells nothing of the seed."""
    digest = sha256(f"daily {seed}".encode()).digest()
    deal = decide_shuffle(2, RANKS[digest[0] % len(RANKS)], digest[1] % len(SEATS), seed)
    moves = play_round(deal, [club.choose] * len(SEATS))
    opened = takewhile(lambda move: move[1].phase is not Phase.PLAYING, moves)
    return Opening(deal, tuple(event for events, _state in opened for event in events))


def _judge(opening: Opening) -> tuple[bool, float]:
    careful = result_with(opening, club.choose)
    if SEAT not in careful.winners:
        return False, 0
    careless = [result_with(opening, partial(_careless, n)) for n in range(CARELESS_PLAYERS)]
    losses = sum(SEAT not in each.winners for each in careless)
    gap = careful.captured - fmean(each.captured for each in careless)
    return 2 * losses > len(careless), -gap if side_of(careful.banker) == side_of(SEAT) else gap


def _careless(manner: int, view: SeatView) -> Cards:
    """Bury well, and then make any legal play."""
    if view.phase is Phase.BURYING:
        return club.choose(view)
    plays = list(islice(legal_plays(view.order, view.hand, view.lead), 12))
    return plays[sha256(f"{manner} {view.hand}".encode()).digest()[0] % len(plays)]
