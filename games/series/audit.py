"""Checking the books against the rounds. Run it on one snapshot."""

from collections import Counter
from collections.abc import Iterator

from economy.models import Account
from economy.stakes import freeze_coins
from games.series.models import RoundPlayer, Status


def audit_freezes() -> Iterator[str]:
    staked: Counter[int] = Counter()
    playing = RoundPlayer.objects.filter(round__status=Status.LIVE)
    for player in playing.select_related("round__series"):
        staked[player.user_id] += freeze_coins(player.round.series.terms.stake)
    accounts = Account.objects.filter(kind=Account.Kind.FROZEN).exclude(balance=0)
    held = dict(accounts.values_list("user_id", "balance"))
    for user_id in held.keys() | staked.keys():
        if (coins := held.get(user_id, 0)) != staked[user_id]:
            yield f"user {user_id} has {coins} frozen, but live rounds froze {staked[user_id]}"
