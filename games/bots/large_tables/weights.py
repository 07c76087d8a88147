"""What things are worth, in points. `python -m benchmarks.large_tables --tune` fits them."""

from typing import Final, NamedTuple


class Weights(NamedTuple):
    # A trick.
    own_lead: float = 4.1
    friends_lead: float = 2.3
    card_to_come: float = 7.3
    """For each card that later seats have yet to play to it."""
    # Keeping a card.
    trump: float = 4.3
    trump_rank: float = 5.2
    high_trump: float = 3.4
    """For each step above the ace."""
    top_card: float = 4.3
    side_rank: float = 2.4
    in_set: float = 1.8
    whole_set: float = 5.6
    short_suit: float = -8.1
    side_ten: float = 0.4
    trump_ten: float = -1.5
    """These two are for ten points."""
    # Leading.
    leading_trump: float = -1.3
    leading_top: float = 2.6
    leading_set: float = 8.1
    leading_called_suit: float = 2.2
    # Calls.
    joining: float = 0.5
    joining_winners: float = 30
    """For each band that the attackers are behind."""
    # Burying, where a card of a suit's length counts 1.
    buried_rank: float = 4.5
    buried_set: float = 4.2
    buried_ten: float = 7.5
    guarded_ten: float = -0.1
    """When half of the hand is trumps."""
    way_to_friend: float = 1.2


FITTED: Final = Weights()
