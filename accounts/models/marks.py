"""Keyed hashes of browsers, addresses and deleted names."""

from datetime import timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.names.lookalikes import look_key
from accounts.names.spelling import name_key

MARK_MEMORY = timedelta(days=90)


class MarkQuerySet(models.QuerySet["Mark"]):
    def recent(self, memory: timedelta = MARK_MEMORY) -> "MarkQuerySet":
        return self.filter(seen_at__gt=timezone.now() - memory)


class Mark(models.Model):
    """A keyed hash of something by which a registered player may be known again."""

    class Kind(models.TextChoices):
        BROWSER = "browser"
        ADDRESS = "address"
        # Kept only of a deleted account.
        NAME = "name"

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="marks", db_index=False
    )
    kind = models.CharField(max_length=7, choices=Kind)
    digest = models.CharField(max_length=64, db_index=True)
    seen_at = models.DateTimeField(default=timezone.now, db_index=True)
    # Whether the console has looked for other accounts that have it.
    is_screened = models.BooleanField(default=False)

    objects = MarkQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["user", "digest"], name="mark_of_user")]
        indexes = [models.Index(fields=["id"], condition=Q(is_screened=False), name="mark_new")]

    def __str__(self) -> str:
        return f"{self.kind} of user {self.user_id}"

    @staticmethod
    def digest_of(kind: str, value: str) -> str:
        """Hash with the site's secret key, so that the database alone gives no address away."""
        return salted_hmac(f"mark:{kind}", value, algorithm="sha256").hexdigest()


def name_digests(name: str) -> set[str]:
    return {Mark.digest_of(Mark.Kind.NAME, key) for key in (name_key(name), look_key(name))}
