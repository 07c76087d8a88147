"""What the site says of itself, and whom it lets in."""

import secrets
from datetime import tzinfo
from zoneinfo import ZoneInfo

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from common.bilingual import in_readers_language

MAX_TERMS_LENGTH = 10_000


def new_invitation_key() -> str:
    return secrets.token_hex(12)


class Club(models.Model):
    """There is at most one row. Until staff save it, the site has these defaults."""

    class Access(models.TextChoices):
        ANYONE = "anyone", _("Anyone, guests included")
        INVITED = "invited", _("Members only: whoever has the invitation link may join")
        APPROVED = "approved", _("Members only: staff approve each who comes by the link")

    name_zh = models.CharField(_("name in Chinese"), max_length=30, blank=True)
    name_en = models.CharField(_("name in English"), max_length=30, blank=True)
    contact = models.CharField(
        _("how to reach staff"),
        max_length=200,
        blank=True,
        help_text=_(
            "A phone number or a WeChat id, say. Anyone can read it, even without signing in."
        ),
    )
    time_zone = models.CharField(_("time zone"), max_length=60, blank=True)
    access = models.CharField(
        _("who may come in"), max_length=8, choices=Access, default=Access.ANYONE
    )
    terms_zh = models.TextField(_("terms in Chinese"), max_length=MAX_TERMS_LENGTH, blank=True)
    terms_en = models.TextField(_("terms in English"), max_length=MAX_TERMS_LENGTH, blank=True)
    invitation_key = models.CharField(max_length=24, default=new_invitation_key, editable=False)
    is_checklist_hidden = models.BooleanField(default=False, editable=False)
    # When staff last saved these settings.
    set_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = _("this site")
        default_permissions = ("change",)

    def __str__(self) -> str:
        return _in_either_language(self.name_zh, self.name_en) or gettext("Shengji")

    @property
    def is_named(self) -> bool:
        return bool(self.name_zh or self.name_en)

    @property
    def terms(self) -> str:
        return _in_either_language(self.terms_zh, self.terms_en)

    @property
    def is_members_only(self) -> bool:
        return self.access != self.Access.ANYONE

    @property
    def zone(self) -> tzinfo:
        """The zone whose midnight begins the site's day."""
        return ZoneInfo(self.time_zone) if self.time_zone else timezone.get_default_timezone()


def _in_either_language(chinese: str, english: str) -> str:
    return in_readers_language(chinese or english, english or chinese)
