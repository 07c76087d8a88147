from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.series.models import Round


class Review(models.Model):
    """The coach's remarks on one seat's play, shared by all who may see the round."""

    round = models.ForeignKey(Round, models.PROTECT, related_name="reviews", db_index=False)
    seat = models.PositiveSmallIntegerField()
    asked_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    asked_at = models.DateTimeField(default=timezone.now)
    begun_at = models.DateTimeField(null=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    # Null until it is done.
    remarks = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "seat"], name="review_seat")]
        indexes = [
            models.Index(
                fields=["asked_at"], condition=models.Q(remarks__isnull=True), name="review_open"
            )
        ]

    def __str__(self) -> str:
        return f"review of seat {self.seat} in round {self.round_id}"


class Season(models.Model):
    """The last is open. The first runs from the site's start, and has no row until it is closed."""

    number = models.PositiveIntegerField(primary_key=True)
    name = models.CharField(max_length=40, blank=True)
    began_at = models.DateTimeField(null=True)
    closed_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = _("season")
        verbose_name_plural = _("seasons")

    def __str__(self) -> str:
        return self.name or gettext("Season %d") % self.number


class SeasonPlace(models.Model):
    """A line of a closed season's table. Nothing changes it afterwards."""

    season = models.ForeignKey(Season, models.PROTECT, related_name="places", db_index=False)
    by_coins = models.BooleanField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    rank = models.PositiveIntegerField()
    score = models.BigIntegerField()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["season", "by_coins", "user"], name="season_place")
        ]

    def __str__(self) -> str:
        return f"place {self.rank} of season {self.season_id}"
