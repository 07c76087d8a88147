"""A round's coins: frozen as it starts, and resolved once, however it ends.

A seat is given as its user's id, or as None for a bot, whose coins are the house's.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from accounts.causes import round_cause
from economy import ledger
from economy.ledger import HOUSE, Posting, available, frozen
from economy.models import Transfer
from economy.stakes import freeze_coins


def freeze(round_id: int, stake: int, user_ids: Iterable[int]) -> None:
    """Freeze everyone's stake, or raise `InsufficientCoins` and freeze nobody's."""
    postings = [
        Posting(Transfer.Kind.FREEZE, available(user_id), frozen(user_id), freeze_coins(stake))
        for user_id in user_ids
    ]
    ledger.post(round_cause(round_id, "freeze"), postings)


def pay_out(
    round_id: int,
    stake: int,
    losers: Sequence[int | None],
    winners: Sequence[int | None],
    coins: int,
) -> None:
    """Have each loser pay one winner, which shares the pot evenly since the sides are equal."""
    payouts = [
        Posting(
            Transfer.Kind.PAYOUT,
            HOUSE if loser is None else frozen(loser),
            HOUSE if winner is None else available(winner),
            coins,
        )
        for loser, winner in zip(losers, winners, strict=True)
        if loser is not None or winner is not None
    ]
    _resolve(round_id, stake, [each for each in (*losers, *winners) if each is not None], payouts)


def deduct_escape(
    round_id: int, stake: int, user_ids: Sequence[int], leaver: int, coins: int
) -> None:
    _resolve(
        round_id, stake, user_ids, [Posting(Transfer.Kind.ESCAPE, frozen(leaver), HOUSE, coins)]
    )


def release(round_id: int, stake: int, user_ids: Sequence[int]) -> None:
    _resolve(round_id, stake, user_ids, [])


def _resolve(round_id: int, stake: int, user_ids: Sequence[int], payments: list[Posting]) -> None:
    """Post the payments, and release the rest.

    Every ending has the same key, so a freeze cannot resolve twice.
    """
    paid: Counter[int | None] = Counter()
    for posting in payments:
        paid[posting.source.user_id] += posting.coins
    releases = [
        Posting(Transfer.Kind.RELEASE, frozen(user_id), available(user_id), rest)
        for user_id in user_ids
        if (rest := freeze_coins(stake) - paid[user_id])
    ]
    ledger.post(round_cause(round_id, "settle"), [*payments, *releases])
