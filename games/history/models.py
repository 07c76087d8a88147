from django.conf import settings
from django.db import models
from django.utils import timezone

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
