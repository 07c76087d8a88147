"""The faces that players choose from. Each is drawn in `static/art/avatars/`."""

from typing import Final

from django.utils.translation import gettext_lazy as _

AVATARS: Final = {
    "rat": _("Rat"),
    "ox": _("Ox"),
    "tiger": _("Tiger"),
    "rabbit": _("Rabbit"),
    "dragon": _("Dragon"),
    "snake": _("Snake"),
    "horse": _("Horse"),
    "goat": _("Goat"),
    "monkey": _("Monkey"),
    "rooster": _("Rooster"),
    "dog": _("Dog"),
    "pig": _("Pig"),
    "panda": _("Panda"),
    "cat": _("Cat"),
}


def avatar_of(user_id: int, chosen: str) -> str:
    """Return the chosen face, or one by default that differs from those of recent arrivals."""
    return chosen or list(AVATARS)[user_id % len(AVATARS)]
