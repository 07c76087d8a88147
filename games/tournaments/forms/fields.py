"""Fields for a player's name and for a list of prizes."""

import re
from typing import Any, Final

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.names.spelling import name_key
from accounts.services.club import admitted_players
from economy.models import MAX_GRANT_COINS

MAX_PRIZES: Final = 16


class PlayerField(forms.CharField):
    """A registered player, by name."""

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=150, **options)

    def clean(self, value: Any) -> User | None:
        if not (name := super().clean(value)):
            return None
        players = admitted_players()
        if player := players.filter(name_key=name_key(name)).first():
            return player
        raise forms.ValidationError(_("No registered player is called “%s”.") % name)


class PrizesField(forms.CharField):
    """Coins for each place, as a list."""

    def __init__(self) -> None:
        about = _("Coins for each player, from first place down, such as 5000 3000 1000.")
        super().__init__(label=_("Prizes"), help_text=about, max_length=300, required=False)

    def clean(self, value: Any) -> list[int]:
        # A bare comma could part two prizes or group one's digits, so it is taken for neither.
        figures = re.findall(r"[^\s，、;；/]+", super().clean(value).replace(", ", " "))
        if len(figures) > MAX_PRIZES or not all(each.isdecimal() for each in figures):
            raise forms.ValidationError(
                _("Give up to 16 whole numbers, with spaces between and no commas.")
            )
        prizes = [int(each) for each in figures]
        if not all(0 < coins <= MAX_GRANT_COINS for coins in prizes):
            raise forms.ValidationError(_("A prize is from 1 to 1,000,000,000 coins."))
        if prizes != sorted(prizes, reverse=True):
            raise forms.ValidationError(_("A lower place cannot win more than a higher one."))
        return prizes
