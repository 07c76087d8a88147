from datetime import datetime, timedelta

from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from common.bilingual import in_readers_language


def in_a_day() -> datetime:
    return timezone.now() + timedelta(days=1)


class Announcement(models.Model):
    text_zh = models.CharField(_("text in Chinese"), max_length=300, blank=True)
    text_en = models.CharField(_("text in English"), max_length=300, blank=True)
    starts_at = models.DateTimeField(_("shown from"), default=timezone.now)
    ends_at = models.DateTimeField(_("shown until"), default=in_a_day)

    class Meta:
        ordering = ["-starts_at"]
        verbose_name = _("announcement")
        verbose_name_plural = _("announcements")

    def __str__(self) -> str:
        return in_readers_language(self.texts["zh-hans"], self.texts["en"])

    @property
    def texts(self) -> dict[str, str]:
        """The text by language. If only one language was given, everyone is shown that."""
        return {"zh-hans": self.text_zh or self.text_en, "en": self.text_en or self.text_zh}

    def clean(self) -> None:
        if not (self.text_zh or self.text_en):
            raise ValidationError(_("Write the text in at least one language."))
        if any(at and not 2000 < at.year < 3000 for at in (self.starts_at, self.ends_at)):
            raise ValidationError(_("Choose a year from 2001 to 2999."))
        if self.starts_at and self.ends_at and self.ends_at <= self.starts_at:
            raise ValidationError({"ends_at": _("It must end after it begins.")})


class Maintenance(models.Model):
    """While its one row exists, rounds finish and none begins."""

    since = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"maintenance since {self.since}"
