"""Guests and registered players, and their names."""

from datetime import timedelta
from typing import Any

from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.avatars import avatar_of
from accounts.models.marks import Mark, name_digests
from accounts.names.lookalikes import look_key
from accounts.names.spelling import MAX_NAME_LENGTH, is_spelled_plainly, name_key, plain_name

NAME_TAKEN = _("Someone already has that name, or one that looks just like it.")
NAME_RESERVED = _("That name could be taken for the site's staff. Choose another.")
MAX_NOTE_LENGTH = 200
GUEST_MEMORY = timedelta(days=30)
"""A guest who stays away for this long is forgotten."""


def validate_name(name: str) -> None:
    if not is_spelled_plainly(name):
        raise ValidationError(
            _("Begin with a letter or a digit, and use only those, spaces and _ - . ·")
        )


def is_name_taken(name: str) -> bool:
    """Whether it is, or looks like, the name of an account or of one lately deleted."""
    is_held = User.objects.filter(Q(name_key=name_key(name)) | Q(look_key=look_key(name))).exists()
    return is_held or Mark.objects.recent().filter(digest__in=name_digests(name)).exists()


class User(AbstractUser):
    class Standing(models.TextChoices):
        """It matters only while the site is for members."""

        MEMBER = "member", _("Member")
        APPLICANT = "applicant", _("Waiting for approval")
        REMOVED = "removed", _("Removed")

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
    standing = models.CharField(
        _("membership"), max_length=9, choices=Standing, default=Standing.MEMBER
    )
    # A sign-in link has been used that someone other than a superuser made, and so could have used.
    was_let_in_by_staff = models.BooleanField(default=False, editable=False)
    # Only staff who manage members see it.
    note = models.CharField(_("Private note"), max_length=MAX_NOTE_LENGTH, blank=True)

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

    @property
    def is_member(self) -> bool:
        """Staff always are, so that nobody can lock them out."""
        return self.is_registered and (self.is_staff or self.standing == self.Standing.MEMBER)
