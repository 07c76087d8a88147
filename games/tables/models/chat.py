from typing import Final

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.series.models import Round
from games.tables.models.tables import Table

MAX_LINE_LENGTH: Final = 120
MAX_NOTE_LENGTH: Final = 500


class ChatLine(models.Model):
    """A preset phrase, which each reader gets in their own language, free text, or an emote."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="chat")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # The request's id, so that a line sent again is said once.
    command_id = models.CharField(max_length=64, blank=True)
    phrase = models.CharField(max_length=20, blank=True)
    text = models.CharField(max_length=MAX_LINE_LENGTH, blank=True)
    emote = models.CharField(max_length=12, blank=True, default="")
    to_seat = models.PositiveSmallIntegerField(null=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.text or f"[{self.phrase or self.emote}]"


class Report(models.Model):
    class Reason(models.TextChoices):
        ABUSE = "abuse", _("Abusive words or name")
        COLLUSION = "collusion", _("Cheating or collusion")
        SABOTAGE = "sabotage", _("Stalling or losing on purpose")

    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="reports", verbose_name=_("Player")
    )
    table = models.ForeignKey(Table, models.PROTECT, related_name="+")
    round = models.ForeignKey(Round, models.PROTECT, null=True, related_name="+")
    reason = models.CharField(_("Reason"), max_length=12, choices=Reason)
    note = models.CharField(_("Details"), max_length=MAX_NOTE_LENGTH, blank=True)
    # The player's last lines, copied because chat is not kept for long.
    said = models.TextField(_("What they said"), blank=True)
    at = models.DateTimeField(_("Time"), default=timezone.now)
    closed_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")

    def __str__(self) -> str:
        return f"#{self.pk}"
