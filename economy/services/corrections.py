"""Mending a mistake, always by new transfers."""

from django.db import transaction

from accounts.causes import round_cause
from economy import ledger
from economy.ledger import HOUSE, Posting, available
from economy.models import Transfer


def adjust(cause: str, user_id: int, coins: int) -> None:
    """Pay coins from the house or, if negative, to it.

    It raises `InsufficientCoins` rather than touch frozen coins.
    """
    ends = (HOUSE, available(user_id)) if coins > 0 else (available(user_id), HOUSE)
    ledger.post(cause, [Posting(Transfer.Kind.ADJUSTMENT, *ends, abs(coins))])


@transaction.atomic
def reversal_of(round_id: int) -> list[Posting]:
    """Return the transfers that would undo a round's payments now.

    The wallets stay locked in the caller's transaction. A winner gives back what they have
    available, and the house makes up the rest. A deleted player's refund goes to the house, as all
    their coins did.
    """
    paid = Transfer.objects.filter(
        batch__key=round_cause(round_id, "settle"),
        kind__in=(Transfer.Kind.PAYOUT, Transfer.Kind.ESCAPE),
    ).select_related("source", "target")
    people = {account.user_id for each in paid for account in (each.source, each.target)}
    wallets = ledger.lock_wallets(set(filter(None, people)))
    erased = ledger.erased_among(wallets)
    postings = []
    for payment in paid:
        loser_id, winner_id = payment.source.user_id, payment.target.user_id
        back_to = available(loser_id) if loser_id and loser_id not in erased else HOUSE
        back_from = available(winner_id) if winner_id else HOUSE
        covered = min(payment.coins, wallets[winner_id].available) if winner_id else payment.coins
        postings.append(Posting(Transfer.Kind.REVERSAL, back_from, back_to, covered))
        postings.append(Posting(Transfer.Kind.SHORTFALL, HOUSE, back_to, payment.coins - covered))
    return [posting for posting in postings if posting.coins and posting.source != posting.target]
