"""The forms by which players come into a tournament."""

import re

from django import forms
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.tables.codes import MAX_TEXT_LENGTH, codes_in
from games.tables.forms.joining import only_one
from games.tournaments.forms.fields import PlayerField
from games.tournaments.forms.paste_preview import MAX_LINES, MAX_LIST_LENGTH
from games.tournaments.models import Tournament


class EntryForm(forms.Form):
    partner = PlayerField(label=_("Your partner's name"), required=False)


class InvitationForm(forms.Form):
    code = forms.CharField(label=_("Invitation code"), max_length=MAX_TEXT_LENGTH)

    invited_to: Tournament | None = None

    def clean_code(self) -> str:
        """The address that the text leads to. A link with no code opens no private tournament."""
        text = self.cleaned_data["code"]
        if "/t/" in text and "/tournaments/" not in text:
            return reverse("find_table", query={"code": text})
        if found := list(Tournament.objects.filter(code__in=codes_in(text)).order_by("code")):
            address, self.invited_to = only_one(found), found[0]
            return address
        if link := re.search(r"/tournaments/([0-9]{1,18})", text):
            return reverse("tournament", args=[link[1]])
        raise forms.ValidationError(_("No tournament has that code. Check it with the organiser."))


class PasteForm(forms.Form):
    names = forms.CharField(
        label=_("A pair, or one player, on each line"),
        help_text=_("Paste it from a spreadsheet or a chat. Everyone needs an account here."),
        max_length=MAX_LIST_LENGTH,
        strip=False,
        widget=forms.Textarea({"rows": 10}),
    )

    def clean_names(self) -> str:
        names: str = self.cleaned_data["names"]
        if sum(bool(line.strip()) for line in names.splitlines()) > MAX_LINES:
            raise forms.ValidationError(_("A list may have %d lines.") % MAX_LINES)
        return names
