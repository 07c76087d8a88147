from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

SHORTEST, LONGEST = 8, 256


class LengthValidator:
    """Checks a password's length.

    Django's own has no upper limit, and no Chinese for its message.
    """

    def validate(self, password: str, user: Any = None) -> None:
        if not SHORTEST <= len(password) <= LONGEST:
            raise ValidationError(self.get_help_text())

    def get_help_text(self) -> str:
        return _("A password has 8 to 256 characters.")
