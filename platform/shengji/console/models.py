from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.services.officials import new_token
from common.bilingual import in_readers_language


class StaffAction(models.Model):
    """One line of the log. Nothing edits or deletes it."""

    staff = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    at = models.DateTimeField(_("Time"), default=timezone.now)
    action = models.CharField(max_length=30)
    # Such as `accounts.user:7`.
    subject = models.CharField(max_length=60, blank=True, db_index=True)
    # In English and in Chinese. A line from 0.1.0 has only the first, in its writer's language.
    details = models.TextField(_("Details"), blank=True)
    details_zh = models.TextField(blank=True)
    # A superuser decided a matter in which they had a stake.
    is_exempt = models.BooleanField(default=False)
    reason = models.CharField(_("Reason"), max_length=200, blank=True)
    # Made with the form, so that sending the form twice acts once.
    token = models.CharField(max_length=32, unique=True, default=new_token)

    class Meta:
        verbose_name = _("staff action")
        verbose_name_plural = _("staff log")
        default_permissions = ["view"]
        permissions = [
            ("sanction", "Can mute, suspend and ban players"),
            ("close_reports", "Can close reports"),
            ("stop_tables", "Can void rounds and close tables"),
            ("adjust", "Can adjust coins and ratings, and reverse rounds"),
            ("maintain", "Can turn maintenance on and off"),
        ]

    def __str__(self) -> str:
        return f"#{self.pk}"

    @property
    def shown_details(self) -> str:
        details = in_readers_language(self.details_zh or self.details, self.details)
        exemption = str(_("Had a stake; exempt as a superuser")) if self.is_exempt else ""
        return " · ".join(filter(None, [details, exemption]))


class Audit(models.Model):
    at = models.DateTimeField(default=timezone.now)
    findings = models.JSONField(default=list)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"audit at {self.at}"


class TaskRun(models.Model):
    """When a scheduled task last ran to its end."""

    task = models.CharField(max_length=100, primary_key=True)
    at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.task


class HeadCount(models.Model):
    at = models.DateTimeField(default=timezone.now)
    people = models.PositiveIntegerField()
    tables = models.PositiveIntegerField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"head count at {self.at}"
