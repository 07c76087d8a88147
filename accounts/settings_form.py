"""The form that shows a player's settings. The page saves each one as it changes."""

from typing import Any, Final

import msgspec
from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.avatars import AVATARS
from accounts.models import User
from accounts.services.preferences import preferences_of

SPEEDS: Final = [("slow", _("Slow")), ("normal", _("Normal")), ("fast", _("Fast"))]
HAND_ORDERS: Final = [
    ("falling", _("High to low")),
    ("rising", _("Low to high")),
    ("mirrored", _("Trumps last")),
]


def _switch(label: Any, **options: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False, **options)


def _choice(label: Any, choices: Any, **options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, widget=forms.RadioSelect, **options)


class PreferencesForm(forms.Form):
    avatar = _choice(_("Your face"), AVATARS)
    hand_order = _choice(_("Order of the hand"), HAND_ORDERS)
    four_colours = _switch(_("Four-colour suits"))
    large_type = _switch(_("Large type"))
    tiles = _switch(_("Tiles in place of cards on a phone"))
    play_forced = _switch(_("Play for me when I have no choice"))
    bot_speed = _choice(
        _("Speed of bots"),
        SPEEDS,
        help_text=_("When you are the only person at the table, and nothing is at stake."),
    )
    animation_speed = _choice(_("Speed of animation"), SPEEDS)
    sound = _switch(_("Sounds"))
    sound_cards = _switch(_("Cards being played"))
    sound_turn = _switch(_("Your turn"))
    sound_moments = _switch(_("Big moments"))
    sound_chat = _switch(_("Chat and emotes"))
    voice = _switch(_("Spoken calls, if this device has a voice"))

    def __init__(self, user: User | None) -> None:
        initial = msgspec.to_builtins(preferences_of(user))
        super().__init__(initial=initial | {"avatar": user.avatar if user else ""})
        if user is None:
            del self.fields["avatar"], self.fields["bot_speed"]
