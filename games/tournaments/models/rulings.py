from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import MAX_REASON_LENGTH
from games.tournaments.models.entries import Pair
from games.tournaments.models.matches import Match
from games.tournaments.models.tournaments import Tournament


class Ruling(models.Model):
    """A line of the log that everyone in the tournament can read."""

    class Kind(models.TextChoices):
        RATE = "rate", _("Made rated")
        UNRATE = "unrate", _("Made unrated")
        PRIZES = "prizes", _("Prizes set")
        EDIT = "edit", _("Terms changed")
        UNAPPROVE = "unapprove", _("Terms changed; rating and prizes taken back")
        REMOVE = "remove", _("Entrant removed")
        START = "start", _("Started early")
        PAUSE = "pause", _("Paused")
        RESUME = "resume", _("Resumed")
        ADD_TIME = "add_time", _("Time added")
        ASK = "ask", _("Substitute asked to check in")
        SUBSTITUTE = "substitute", _("Player substituted")
        WITHDRAW = "withdraw", _("Withdrawn")
        CHECK_OUT = "check_out", _("Marked as gone")
        CORRECT = "correct", _("Result corrected")
        REPLAY = "replay", _("Match to be played again")
        CANCEL = "cancel", _("Cancelled")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rulings")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    reason = models.CharField(max_length=MAX_REASON_LENGTH, blank=True)
    # Nobody ruled: it followed from the deletion of the account in `by`.
    is_from_deletion = models.BooleanField(default=False)
    pair = models.ForeignKey(Pair, models.PROTECT, null=True, related_name="+")
    match = models.ForeignKey(Match, models.PROTECT, null=True, related_name="+")
    replaced = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    substitute = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    # What changed, in figures that need no translation, such as the minutes added or "3:1 → 1:3".
    change = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.get_kind_display()
