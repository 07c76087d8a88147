"""Ranks and prizes from scores, which work alike in every format."""

from collections import Counter
from collections.abc import Mapping, Sequence

from games.tournaments.formats.base import Score


def ranks_of(scores: Mapping[int, Score]) -> dict[int, int]:
    """Return each pair's rank, best first. Equal scores share a rank."""
    ordered = sorted(scores.values(), reverse=True)
    ranks = {pair: ordered.index(score) + 1 for pair, score in scores.items()}
    return dict(sorted(ranks.items(), key=lambda item: item[1]))


def prize_shares(prizes: Sequence[int], scores: Mapping[int, Score]) -> dict[int, int]:
    """Return each pair's prize.

    Pairs that tie share the prizes of the places that they cover, rounded down.
    """
    ranks = ranks_of(scores)
    ties = Counter(ranks.values())
    shares = {
        pair: sum(prizes[rank - 1 : rank - 1 + ties[rank]]) // ties[rank]
        for pair, rank in ranks.items()
    }
    return {pair: coins for pair, coins in shares.items() if coins}
