"""About how long a table will take to reach its next deal, for someone who might wait for it."""

from typing import Final

from games.rules.state import Phase, Round
from games.tables.engine import delays
from games.tables.engine.state import Stage, TableState

PERSONS_PLAY: Final = 3.5
BURYING: Final = 15.0
GETTING_READY: Final = 10.0
"""These three are guesses, in seconds."""
CARDS_A_PLAY: Final = 1.4
GUESS_WEIGHT: Final = 6
"""The guess counts for as much as this many cards of each hand, played at the table's own speed."""


def next_deal_in_ms(state: TableState, now_ms: int) -> int:
    """Estimate it from what anyone can see: the cards left, and how fast the others went."""
    if state.stage is Stage.GATHERING:
        return 0
    ready_ms = state.paced_ms(GETTING_READY)
    if state.stage is not Stage.ROUND or state.round is None:
        return ready_ms
    opening_ms = max(0, state.deal_until_ms - now_ms)
    if state.round.phase is not Phase.PLAYING:
        opening_ms += state.paced_ms(BURYING)
    return opening_ms + _playing_ms(state, state.round) + ready_ms


def _playing_ms(state: TableState, round_: Round) -> int:
    people = sum(not state.occupant(seat).auto for seat in state.people)
    bots = len(state.seats) - people
    trick = people * PERSONS_PLAY + bots * delays.AUTOMATIC_PLAY + delays.TRICK_HOLD
    guess_ms = state.paced_ms(trick / CARDS_A_PLAY)
    played = sum(len(each.plays[0].cards) for each in round_.tricks)
    spent_ms = max(0, state.since_ms - state.deal_until_ms - state.paced_ms(BURYING))
    card_ms = (GUESS_WEIGHT * guess_ms + spent_ms) / (GUESS_WEIGHT + played)
    return round(card_ms * (round_.variant.hand_size(state.terms.decks) - played))
