from functools import cached_property

import msgspec
from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.services.officials import new_token
from common.bilingual import in_readers_language
from shengji.console.screening.weighing import CLEARLY_HEAVIER, Evidence


class StaffAction(models.Model):
    """One line of the log. It is never deleted, and edited only to forget a deleted name."""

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
            ("manage_members", "Can add, approve, rename and remove members, and see their notes"),
            ("make_sign_in_links", "Can make one-time sign-in links"),
            ("close_seasons", "Can close a season and open the next"),
            ("maintain", "Can turn maintenance on and off"),
        ]

    def __str__(self) -> str:
        return f"#{self.pk}"

    @property
    def shown_details(self) -> str:
        details = in_readers_language(self.details_zh or self.details, self.details)
        exemption = str(_("Had a stake; exempt as a superuser")) if self.is_exempt else ""
        return " · ".join(filter(None, [details, exemption]))


class Case(models.Model):
    """A player worth a look. It is worked out in the background, and changes nothing by itself."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    # The weight of the heaviest finding that staff have not dismissed, or 0.
    weight = models.PositiveIntegerField(default=0, db_index=True)
    screened_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        verbose_name = _("player worth a look")
        verbose_name_plural = _("players worth a look")
        default_permissions = ()

    def __str__(self) -> str:
        return f"case of user {self.player_id}"


class Finding(models.Model):
    """What is odd between a case's player and one other account."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="findings", db_index=False)
    other = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    stored_evidence = models.JSONField()
    weight = models.PositiveIntegerField()
    # Its weight when staff dismissed it.
    dismissed_at_weight = models.PositiveIntegerField(null=True)

    class Meta:
        default_permissions = ()
        ordering = ["-weight", "other"]
        constraints = [models.UniqueConstraint(fields=["case", "other"], name="finding_of_case")]

    def __str__(self) -> str:
        return f"finding about users {self.case_id} and {self.other_id}"

    @cached_property
    def evidence(self) -> Evidence:
        return msgspec.convert(self.stored_evidence, Evidence)

    @property
    def is_dismissed(self) -> bool:
        """A dismissed finding comes back only if it grows clearly heavier."""
        limit = self.dismissed_at_weight
        return limit is not None and self.weight < limit + CLEARLY_HEAVIER


class Audit(models.Model):
    at = models.DateTimeField(default=timezone.now)
    findings = models.JSONField(default=list)
    checkpoint = models.JSONField(default=dict)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"audit at {self.at}"


class RunningTotals(models.Model):
    """The dashboard's sums, as far as they have been added up. There is at most one row."""

    stored = models.JSONField(default=dict)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return "running totals"


class BackupFailure(models.Model):
    """Why the daily backup could not be made. There is at most one, until a backup succeeds."""

    at = models.DateTimeField(default=timezone.now)
    cause_zh = models.TextField()
    cause_en = models.TextField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return in_readers_language(self.cause_zh, self.cause_en)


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
