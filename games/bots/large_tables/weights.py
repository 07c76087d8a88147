"""What things are worth, in points. `python -m benchmarks.bots.large_tables --tune` fits them."""

from typing import Final, NamedTuple


class Weights(NamedTuple):
    # A trick.
    own_lead: float = 1.4
    friends_lead: float = 0.4
    card_to_come: float = 8.6
    """For each card that later seats have yet to play to it."""
    # Keeping a card.
    trump: float = 4.4
    trump_rank: float = 3.7
    high_trump: float = 3.8
    """For each step above the ace."""
    top_card: float = 3.5
    side_rank: float = 3.5
    in_set: float = 3.4
    whole_set: float = 5.7
    short_suit: float = -8.8
    side_ten: float = 0.4
    trump_ten: float = 1.7
    """These two are for ten points."""
    # Leading.
    leading_trump: float = -0.1
    leading_top: float = 3.5
    leading_set: float = 5.0
    leading_called_suit: float = 7.9
    # Calls.
    joining: float = -1.0
    joining_winners: float = 25.2
    """For each band that the attackers are behind."""
    # Burying, where a card of a suit's length counts 1.
    buried_rank: float = 6.4
    buried_set: float = 1.9
    buried_ten: float = 16.4
    guarded_ten: float = 1.7
    """When half of the hand is trumps."""
    way_to_friend: float = 2.2


FITTED: Final = Weights()
