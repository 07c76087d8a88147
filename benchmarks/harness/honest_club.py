"""The rounds and marks of a club in which nobody cheats, written in bulk, with no logs or ledger.

It has what could be mistaken for cheating: uneven skill, regulars who always meet, players with a
bad line, and a family of five at one address, who share a tablet and play each other.
"""

from random import Random
from typing import Final

import msgspec
from django.db import transaction
from django.utils import timezone

from accounts.models import Mark, User
from accounts.services.marks import store_marks
from games.series.models import Escape, Round, RoundPlayer, Series, Status
from games.tables.models import Room

FAMILY: Final = 5
CIRCLE: Final = 10
ROUNDS_A_SERIES: Final = 4


class HonestClub:
    @transaction.atomic
    def __init__(self, size: int, seed: int) -> None:
        self._random = chance = Random(seed)
        self.users = [User.objects.create_user(f"Honest {number}") for number in range(size)]
        self.family = self.users[:FAMILY]
        self._skill = {user: chance.gauss(0, 0.04) for user in self.users}
        self._escapes = {user: chance.choice([0.002] * 19 + [0.1]) for user in self.users}
        for number, user in enumerate(self.users):
            marks = {
                Mark.Kind.ADDRESS: "home" if user in self.family else str(number),
                Mark.Kind.BROWSER: "tablet" if user in self.family[:2] else str(number),
            }
            store_marks(user.pk, {Mark.digest_of(kind, each): kind for kind, each in marks.items()})

    @transaction.atomic
    def play(self, series_count: int) -> None:
        terms = msgspec.to_builtins(Room.objects.get(stake=100).terms)
        series = Series.objects.bulk_create(
            Series(stored_terms=terms, decks=2, is_public=True, status=Status.COMPLETE)
            for _ in range(series_count)
        )
        rounds, players, escapes = [], [], []
        for each in series:
            four = self._random.sample(self._who_is_there(), 4)
            for number in range(1, ROUNDS_A_SERIES + 1):
                round_, seats, escape = self._round(each, number, four)
                rounds.append(round_)
                players += seats
                if escape:
                    escapes.append(escape)
                    break
        Round.objects.bulk_create(rounds)
        RoundPlayer.objects.bulk_create(players)
        Escape.objects.bulk_create(escapes)

    def _who_is_there(self) -> list[User]:
        first = self._random.randrange(0, len(self.users), CIRCLE)
        crowds = [self.family, self.users[first : first + CIRCLE], self.users]
        return self._random.choices(crowds, [3, 57, 40])[0]

    def _round(
        self, series: Series, number: int, four: list[User]
    ) -> tuple[Round, list[RoundPlayer], Escape | None]:
        chance = self._random
        round_ = Round(series=series, number=number, status=Status.ABANDONED, k=1, level="2")
        seats = [
            RoundPlayer(round=round_, seat=seat, user=user, partner=four[seat - 2])
            for seat, user in enumerate(four)
        ]
        if leavers := [user for user in four if chance.random() < self._escapes[user]]:
            cost = {"rating": 8, "coins": 500, "waits_until": timezone.now()}
            return round_, seats, Escape(round=round_, user=leavers[0], during_round=True, **cost)
        edge = sum(self._skill[user] * (-1) ** seat for seat, user in enumerate(four))
        winners = int(chance.random() > 0.5 + edge)
        round_.status = Status.COMPLETE
        round_.levels_gained = chance.choices([0, 1, 2, 3], [28, 44, 24, 4])[0]
        for each in seats:
            each.is_win = each.seat % 2 == winners
            sign = 1 if each.is_win else -1
            each.rating, each.coins = 2 * sign, 500 * sign
        return round_, seats, None
