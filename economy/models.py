from django.conf import settings
from django.core.validators import MaxValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

MAX_GRANT_COINS = 1_000_000_000


class Account(models.Model):
    class Kind(models.TextChoices):
        AVAILABLE = "available"
        FROZEN = "frozen"
        HOUSE = "house"
        MINT = "mint"

    kind = models.CharField(max_length=9, choices=Kind)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="accounts", db_index=False
    )
    # The house and the mint store none, or every table would queue on their rows.
    balance = models.BigIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "kind"], name="account_of_player"),
            models.UniqueConstraint(
                fields=["kind"], condition=models.Q(user=None), name="account_of_site"
            ),
            models.CheckConstraint(
                condition=models.Q(kind__in=["house", "mint"], user=None, balance=None)
                | models.Q(
                    kind__in=["available", "frozen"],
                    user__isnull=False,
                    balance__isnull=False,
                    balance__gte=0,
                ),
                name="account_not_overdrawn",
            ),
        ]

    def __str__(self) -> str:
        return f"user {self.user_id}'s {self.kind} account" if self.user_id else f"the {self.kind}"


class Batch(models.Model):
    """Transfers that were posted together, under a key made from their cause."""

    key = models.CharField(max_length=100, unique=True)
    digest = models.CharField(max_length=64)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "batches"
        indexes = [models.Index(fields=["at", "id"], name="batch_at")]

    def __str__(self) -> str:
        return self.key


class Transfer(models.Model):
    class Kind(models.TextChoices):
        WELCOME = "welcome"
        DAILY = "daily"
        RELIEF = "relief"
        FREEZE = "freeze"
        RELEASE = "release"
        PAYOUT = "payout"
        ESCAPE = "escape"
        PRIZE = "prize"
        ADJUSTMENT = "adjustment"
        REVERSAL = "reversal"
        SHORTFALL = "shortfall"
        CLOSING = "closing"

    batch = models.ForeignKey(Batch, models.PROTECT, related_name="transfers")
    kind = models.CharField(max_length=12, choices=Kind)
    source = models.ForeignKey(Account, models.PROTECT, related_name="+", db_index=False)
    target = models.ForeignKey(Account, models.PROTECT, related_name="+", db_index=False)
    coins = models.BigIntegerField()

    class Meta:
        verbose_name = _("transfer")
        verbose_name_plural = _("ledger")
        constraints = [
            models.CheckConstraint(
                condition=models.Q(coins__gt=0) & ~models.Q(source=models.F("target")),
                name="transfer_moves_coins",
            )
        ]
        indexes = [
            models.Index(fields=["source", "id", "coins"], name="transfer_source"),
            models.Index(fields=["target", "id", "coins"], name="transfer_target"),
        ]

    def __str__(self) -> str:
        return f"transfer {self.pk}"


class Grants(models.Model):
    """What the mint gives away. There is one row, and 0 turns a grant off."""

    welcome = models.PositiveIntegerField(
        _("welcome grant"), default=5000, validators=[MaxValueValidator(MAX_GRANT_COINS)]
    )
    daily = models.PositiveIntegerField(
        _("daily bonus"), default=500, validators=[MaxValueValidator(MAX_GRANT_COINS)]
    )
    relief = models.PositiveIntegerField(
        _("relief"), default=1000, validators=[MaxValueValidator(MAX_GRANT_COINS)]
    )
    relief_below = models.PositiveIntegerField(
        _("relief is for those with less than"),
        default=500,
        validators=[MaxValueValidator(MAX_GRANT_COINS)],
    )
    reliefs_a_day = models.PositiveSmallIntegerField(
        _("reliefs a day"), default=2, validators=[MaxValueValidator(100)]
    )
    # Who raised them, and may claim nothing until another member of staff has agreed.
    set_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, editable=False, related_name="+"
    )

    class Meta:
        verbose_name = verbose_name_plural = _("grants")

    def __str__(self) -> str:
        return str(_("Grants"))
