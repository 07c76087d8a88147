import msgspec
from django.conf import settings
from django.db import models

from games.rules.series import Progress
from games.series.terms import Terms


class Status(models.TextChoices):
    LIVE = "live"
    COMPLETE = "complete"
    ABANDONED = "abandoned"


class Series(models.Model):
    stored_terms = models.JSONField()
    status = models.CharField(max_length=12, choices=Status, default=Status.LIVE)
    side_0_level = models.PositiveBigIntegerField(default=0)
    side_1_level = models.PositiveBigIntegerField(default=0)
    next_banker = models.PositiveSmallIntegerField(null=True)
    rounds_played = models.PositiveIntegerField(default=0)
    started_at = models.DateTimeField(auto_now_add=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name_plural = "series"

    def __str__(self) -> str:
        return f"series {self.pk}"

    @property
    def terms(self) -> Terms:
        return msgspec.convert(self.stored_terms, Terms)

    @property
    def progress(self) -> Progress:
        levels = (self.side_0_level, self.side_1_level)
        return Progress(levels, self.next_banker, self.rounds_played)


class Round(models.Model):
    """A round's seed and result. Its moves are in its table's log."""

    series = models.ForeignKey(Series, models.PROTECT, related_name="rounds")
    number = models.PositiveIntegerField()
    status = models.CharField(max_length=12, choices=Status, default=Status.LIVE)
    seed = models.CharField(max_length=64)
    level = models.CharField(max_length=1)
    banker = models.PositiveSmallIntegerField(null=True)
    trump = models.CharField(max_length=1, blank=True)
    trick_points = models.PositiveIntegerField(null=True)
    kitty_points = models.PositiveIntegerField(null=True)
    # A 16-pair tractor multiplies the kitty by 4 ** 16, hence the wide columns.
    kitty_multiplier = models.PositiveBigIntegerField(null=True)
    levels_gained = models.PositiveBigIntegerField(null=True)
    winner = models.CharField(max_length=9, blank=True)
    started_at = models.DateTimeField(auto_now_add=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["series", "number"], name="round_number")]

    def __str__(self) -> str:
        return f"round {self.number} of series {self.series_id}"


class RoundPlayer(models.Model):
    """A person who was dealt into a round. A seat without one was a bot's."""

    round = models.ForeignKey(Round, models.PROTECT, related_name="players")
    seat = models.PositiveSmallIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "seat"], name="round_seat")]

    def __str__(self) -> str:
        return f"seat {self.seat} of round {self.round_id}"
