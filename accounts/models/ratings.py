"""Ratings, their changes, and the titles that go by them."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.causes import cause_url
from accounts.models.users import User
from common.bilingual import in_readers_language


class Rating(models.Model):
    """A user's rating, or 0 if there is no row.

    It is kept apart from the user, so that saving a user can never undo a round.
    """

    user = models.OneToOneField(User, models.PROTECT, primary_key=True, related_name="rating")
    points = models.BigIntegerField(default=0, db_index=True)

    def __str__(self) -> str:
        return f"rating of user {self.user_id}"


class RatingChange(models.Model):
    class Kind(models.TextChoices):
        WIN = "win", _("Round won")
        LOSS = "loss", _("Round lost")
        ESCAPE = "escape", _("Escape")
        ADJUSTMENT = "adjustment", _("Adjusted by staff")
        REVERSAL = "reversal", _("Round reversed by staff")
        PARDON = "pardon", _("Penalty reversed by staff")

    user = models.ForeignKey(User, models.PROTECT, related_name="rating_changes", db_index=False)
    cause = models.CharField(max_length=100)
    kind = models.CharField(max_length=12, choices=Kind)
    points = models.BigIntegerField()
    points_after = models.BigIntegerField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "cause"], name="rating_cause")]
        indexes = [models.Index(fields=["user", "-id"], name="rating_latest")]

    def __str__(self) -> str:
        return f"{self.points:+} for {self.cause}"

    @property
    def cause_url(self) -> str | None:
        return cause_url(self.cause)


class Named(models.Model):
    """Something that staff name in both languages."""

    name_zh = models.CharField(_("name in Chinese"), max_length=40)
    name_en = models.CharField(_("name in English"), max_length=40)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return in_readers_language(self.name_zh, self.name_en)


class Title(Named):
    """等级: a named band of rating. The lowest also covers all below it."""

    from_rating = models.IntegerField(_("from a rating of"), unique=True)

    class Meta:
        ordering = ["from_rating"]
        verbose_name = _("title")
        verbose_name_plural = _("titles")
