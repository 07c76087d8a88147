from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext_lazy as _

MAX_NICKNAME_LENGTH = 20


class User(AbstractUser):
    nickname = models.CharField(_("name at the table"), max_length=MAX_NICKNAME_LENGTH, blank=True)
    is_guest = models.BooleanField(_("guest"), default=False)

    @property
    def display_name(self) -> str:
        return self.nickname or self.username
