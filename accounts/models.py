from datetime import timedelta
from typing import Any

from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.avatars import avatar_of
from accounts.causes import cause_url
from accounts.names.lookalikes import look_key
from accounts.names.spelling import MAX_NAME_LENGTH, is_spelled_plainly, name_key, plain_name
from common.bilingual import in_readers_language

NAME_TAKEN = _("Someone already has that name, or one that looks just like it.")
NAME_RESERVED = _("That name could be taken for the site's staff. Choose another.")
MAX_REASON_LENGTH = 200
GUEST_MEMORY = timedelta(days=30)
"""A guest who stays away for this long is forgotten."""
MARK_MEMORY = timedelta(days=90)


def validate_name(name: str) -> None:
    if not is_spelled_plainly(name):
        raise ValidationError(
            _("Begin with a letter or a digit, and use only those, spaces and _ - . ·")
        )


def is_name_taken(name: str) -> bool:
    """Whether it is, or looks like, the name of an account or of one lately deleted."""
    is_held = User.objects.filter(Q(name_key=name_key(name)) | Q(look_key=look_key(name))).exists()
    return is_held or Mark.objects.recent().filter(digest__in=name_digests(name)).exists()


def name_digests(name: str) -> set[str]:
    return {Mark.digest_of(Mark.Kind.NAME, key) for key in (name_key(name), look_key(name))}


class User(AbstractUser):
    username = models.CharField(
        _("player name"), max_length=150, unique=True, validators=[validate_name]
    )
    name_key = models.TextField(unique=True, editable=False)
    # Not unique: accounts made before it was checked may look alike.
    look_key = models.TextField(db_index=True, editable=False, default="")
    nickname = models.CharField(_("a guest's name"), max_length=MAX_NAME_LENGTH, blank=True)
    is_guest = models.BooleanField(_("guest"), default=False)
    preferences = models.JSONField(default=dict, editable=False)
    erased_at = models.DateTimeField(_("deleted on"), null=True, editable=False)
    # Deleted accounts that seem to have been this person's. Their escapes count as this one's.
    predecessors = models.ManyToManyField(
        "self", symmetrical=False, related_name="successors", editable=False
    )
    has_predecessor = models.BooleanField(default=False, editable=False)
    is_unranked = models.BooleanField(_("off the leaderboards"), default=False, editable=False)

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")

    def save(self, **options: Any) -> None:
        self.name_key, self.look_key = name_key(self.username), look_key(self.username)
        super().save(**options)

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.pk])

    def clean(self) -> None:
        super().clean()
        self.username = plain_name(self.username)
        if User.objects.filter(name_key=name_key(self.username)).exclude(pk=self.pk).exists():
            raise ValidationError({"username": NAME_TAKEN})

    @property
    def display_name(self) -> str:
        return gettext("Deleted player") if self.erased_at else self.nickname or self.username

    @property
    def avatar(self) -> str:
        return avatar_of(self.pk, self.preferences.get("avatar", ""))

    @property
    def is_registered(self) -> bool:
        return not self.is_guest and self.erased_at is None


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

    user = models.ForeignKey(User, models.CASCADE, related_name="marks", db_index=False)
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


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    label = models.CharField(max_length=40)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.label


class MailFailure(models.Model):
    """A mail that the mail server did not take, for the console's dashboard."""

    at = models.DateTimeField(default=timezone.now, db_index=True)
    cause = models.CharField(max_length=100)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.cause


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
    """Something that a player is told. It names no other player, who may later be deleted."""

    user = models.ForeignKey(User, models.CASCADE, related_name="inbox", db_index=False)
    words_zh = models.TextField()
    words_en = models.TextField()
    # As an official wrote it, for this player to read.
    reason = models.CharField(max_length=MAX_REASON_LENGTH, blank=True)
    url = models.CharField(max_length=200, blank=True)
    # The key of the transfers or the rating change that it explains, if there are any.
    cause = models.CharField(max_length=100, blank=True)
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
