"""What officials do to players, and how players hear of it."""

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models.users import User
from common.bilingual import in_readers_language

MAX_REASON_LENGTH = 200


class Sanction(models.Model):
    class Kind(models.TextChoices):
        MUTE = "mute", _("Muted: cannot chat or invite")
        SUSPEND = "suspend", _("Suspended: cannot play")
        BAN = "ban", _("Banned: cannot sign in")

    user = models.ForeignKey(
        User, models.CASCADE, related_name="sanctions", verbose_name=_("Player")
    )
    kind = models.CharField(_("Sanction"), max_length=7, choices=Kind)
    reason = models.CharField(_("Reason"), max_length=MAX_REASON_LENGTH)
    at = models.DateTimeField(_("Time"), default=timezone.now)
    # Null for good. Lifting a sanction moves this to the present.
    until = models.DateTimeField(_("Until"), null=True)

    class Meta:
        verbose_name = _("sanction")
        verbose_name_plural = _("sanctions")

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def is_in_force(self) -> bool:
        return self.until is None or self.until > timezone.now()


class InboxMessage(models.Model):
    """What a player is told. It names no player but its sender, with whom it is deleted."""

    user = models.ForeignKey(User, models.CASCADE, related_name="inbox", db_index=False)
    words_zh = models.TextField()
    words_en = models.TextField()
    # As an official wrote it, for this player to read.
    reason = models.CharField(max_length=MAX_REASON_LENGTH, blank=True)
    url = models.CharField(max_length=200, blank=True)
    # The key of the transfers or the rating change that it explains, if there are any.
    cause = models.CharField(max_length=100, blank=True)
    sender = models.ForeignKey(User, models.CASCADE, null=True, related_name="sent")
    # Until then, and until it is read, every page shows it.
    shown_until = models.DateTimeField(null=True)
    at = models.DateTimeField(default=timezone.now)
    is_read = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(fields=["user", "-id"], name="inbox_latest"),
            models.Index(fields=["user"], condition=Q(is_read=False), name="inbox_unread"),
        ]

    def __str__(self) -> str:
        return in_readers_language(self.words_zh, self.words_en)


class SpentToken(models.Model):
    """The token of an official's form that has had its effect."""

    token = models.CharField(max_length=32, primary_key=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.token
