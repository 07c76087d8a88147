"""What a player signs in with, besides a password."""

from django.db import models
from django.utils import timezone

from accounts.models.users import User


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


class SignInLink(models.Model):
    """A link that staff made, which signs one player in once. Its key is not stored."""

    user = models.OneToOneField(User, models.CASCADE, related_name="sign_in_link")
    nonce = models.CharField(max_length=16, unique=True)
    # The hash by which Django would notice a new password.
    password_stamp = models.CharField(max_length=64)
    made_by = models.ForeignKey(User, models.CASCADE, related_name="+")
    # The token of the form that made it, with the others of its sheet.
    sheet = models.CharField(max_length=32, db_index=True)
    expires_at = models.DateTimeField()
    used_at = models.DateTimeField(null=True)
    # A keyed hash of the CSRF cookie of the browser that used it.
    used_from = models.CharField(max_length=64, blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"sign-in link of user {self.user_id}"
