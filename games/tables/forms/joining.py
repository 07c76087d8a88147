"""Finding a table by its code, and taking a seat there."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.forms import GuestNameForm
from games.rules.seats import MOST_SEATS
from games.tables.codes import MAX_TEXT_LENGTH, codes_in
from games.tables.models import Table


class CodeForm(forms.Form):
    code = forms.CharField(label=_("Table code"), max_length=MAX_TEXT_LENGTH)

    def clean_code(self) -> str:
        """The address that the text leads to. A tournament's invitation is passed on."""
        text = self.cleaned_data["code"]
        if "/tournaments/" in text:
            return reverse("join_tournament", query={"code": text})
        if not (codes := codes_in(text)):
            raise forms.ValidationError(
                _("A table code is six letters and digits, without 0, 1, I, L or O.")
            )
        tables = list(Table.objects.filter(code__in=codes).order_by("code"))
        if not tables:
            raise forms.ValidationError(_("No table has that code. Check it with your friend."))
        return only_one([table for table in tables if table.is_open] or tables[:1])


def only_one(found: Sequence[Any]) -> str:
    """The address of the one table or tournament whose code a text holds."""
    if len(found) > 1:
        codes = ", ".join(each.code for each in found)
        raise forms.ValidationError(_("That holds several codes: %s. Enter just one.") % codes)
    return str(found[0].get_absolute_url())


class SeatForm(GuestNameForm):
    seat = forms.TypedChoiceField(
        choices=[(each, each) for each in (*range(MOST_SEATS), "new")],
        coerce=lambda text: None if text == "new" else int(text),
    )
