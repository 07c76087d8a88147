import msgspec
from django.conf import settings
from django.db import models

from games.series.terms import Terms


class LastTerms(models.Model):
    """The terms that someone last set for a private table, with which their next form begins."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    stored_terms = models.JSONField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"last terms of user {self.user_id}"

    @property
    def terms(self) -> Terms:
        return msgspec.convert(self.stored_terms, Terms)
