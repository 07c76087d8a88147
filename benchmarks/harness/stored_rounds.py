"""The rows that many rated coin rounds would leave, with sound books and no logs."""

from collections import Counter
from random import Random

import msgspec
from django.db import transaction
from django.utils import timezone

from accounts.models import Rating, RatingChange, User
from common.db.bulk_updates import set_each
from economy import ledger
from economy.models import Account, Batch, Transfer
from games.series.models import Partnership, Round, RoundPlayer, Series, Status, Tally
from games.tables.models import Room

_random = Random(1)


@transaction.atomic
def add_players(count: int) -> list[User]:
    users = [User.objects.create_user(f"Player {number}") for number in range(count)]
    for user in users:
        grant = ledger.Posting(Transfer.Kind.WELCOME, ledger.MINT, ledger.available(user.pk), 10**6)
        ledger.post(f"user:{user.pk}:welcome", [grant])
        Rating.objects.create(user=user)
        Tally.objects.create(user=user, played=18, coin_rounds=18)
    Partnership.objects.bulk_create(
        Partnership(user=users[0], partner=user, rounds=9, won=4) for user in users[1:]
    )
    return users


@transaction.atomic
def add_rounds(users: list[User], count: int) -> None:
    accounts = {(each.user_id, each.kind): each.pk for each in Account.objects.all()}
    balances = Counter(dict(Account.objects.exclude(user=None).values_list("pk", "balance")))
    ratings = Counter(dict(Rating.objects.values_list("user", "points")))
    players, changes, batches, transfers = [], [], [], []
    for round_ in _finished_rounds(count):
        four = [user.pk for user in _random.sample(users[1:], 4)]
        if _random.random() < 0.1:
            four[_random.randrange(4)] = users[0].pk
        key, moves = f"round:{round_.pk}:settle", []
        for seat, user in enumerate(four):
            sign = -1 if seat % 2 else 1
            gain = {"is_win": sign > 0, "rating": 2 * sign, "coins": 100 * sign}
            players.append(
                RoundPlayer(
                    round_id=round_.pk, seat=seat, user_id=user, partner_id=four[seat - 2], **gain
                )
            )
            ratings[user] += 2 * sign
            changes.append(
                RatingChange(
                    user_id=user, cause=key, kind="win", points=2 * sign, points_after=ratings[user]
                )
            )
            free, held = accounts[user, "available"], accounts[user, "frozen"]
            balances[free] += 100 * sign
            moves += [("freeze", free, held, 500), ("release", held, free, 450 + 50 * sign)]
            moves += [("payout", held, accounts[four[seat - 1], "available"], 100)] * (sign < 0)
        batches.append(batch := Batch(key=key, digest=ledger.digest_of(moves)))
        transfers += [
            Transfer(batch=batch, kind=kind, source_id=source, target_id=target, coins=coins)
            for kind, source, target, coins in moves
        ]
    RoundPlayer.objects.bulk_create(players)
    RatingChange.objects.bulk_create(changes)
    Batch.objects.bulk_create(batches)
    Transfer.objects.bulk_create(transfers)
    set_each(Account, "balance", balances)
    set_each(Rating, "points", ratings)


def _finished_rounds(count: int) -> list[Round]:
    room = Room.objects.get(stake=100)
    terms = msgspec.to_builtins(room.terms)
    series = Series.objects.bulk_create(
        Series(stored_terms=terms, decks=2, room_id=room.pk, is_public=True, status=Status.COMPLETE)
        for _ in range(count // 4)
    )
    result = {"banker": 0, "trick_points": 60, "kitty_points": 0, "levels_gained": 1, "level": "2"}
    result |= {"winner": "banker", "ended_at": timezone.now(), "is_screened": True}
    return Round.objects.bulk_create(
        Round(series=each, number=n, status=Status.COMPLETE, k=1, **result)
        for each in series
        for n in range(1, 5)
    )
