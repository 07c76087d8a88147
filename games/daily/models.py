from functools import cached_property

import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse

from games.bots.daily import SEAT, Opening
from games.rules.results.series import PlannedRounds
from games.rules.seats import partner_of
from games.series.models import Round
from games.series.terms import SetDeal, Terms


class Deal(models.Model):
    day = models.DateField(primary_key=True)
    # Secret. It holds the seed and every card.
    stored_opening = models.JSONField()
    # The attackers' points with `master` in the seat. Null until that has been played.
    masters_points = models.PositiveBigIntegerField(null=True)
    masters_attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"deal of {self.day}"

    def get_absolute_url(self) -> str:
        return reverse("daily_day", args=[self.day])

    @cached_property
    def opening(self) -> Opening:
        return msgspec.convert(self.stored_opening, Opening)

    @property
    def is_defending(self) -> bool:
        return self.opening.deal.banker in (SEAT, partner_of(SEAT))

    def gain_on_master(self, points: int) -> int | None:
        """Return by how many points this result is better than `master`'s."""
        if self.masters_points is None:
            return None
        return self.masters_points - points if self.is_defending else points - self.masters_points

    def terms(self, is_ranked: bool) -> Terms:
        deal, events = self.opening
        set_deal = SetDeal(self.day.isoformat(), is_ranked, given_steps=len(events), seat=SEAT)
        return Terms(deal.decks, PlannedRounds(1), clocks=None, bots="club", set_deal=set_deal)


class Attempt(models.Model):
    """A player's one ranked try at a deal."""

    deal = models.ForeignKey(Deal, models.PROTECT, related_name="attempts", db_index=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="daily_attempts"
    )
    # If it is broken off, a new round goes on from its last move and takes its place here.
    round = models.OneToOneField(Round, models.PROTECT, related_name="+")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["deal", "user"], name="daily_once")]

    def __str__(self) -> str:
        return f"attempt of user {self.user_id} on {self.deal_id}"
