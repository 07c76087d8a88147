"""The fields that choose how many play and how they form sides, wherever they are offered."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from games.rules.seats import MOST_SEATS, SEATS
from games.rules.variants import OFFERED, variant_of
from games.series.terms import Terms


def check_seats_asked(data: Mapping[str, Any], is_competitive: bool = False) -> None:
    """Refuse more than four seats for rating, coins, a room or a tournament.

    No page offers them together, but a request for both must not be quietly half met.
    """
    has_stakes = any(data.get(name) not in (None, "", "0") for name in ("rated", "stake"))
    if (is_competitive or has_stakes) and str(data.get("seats") or len(SEATS)) != str(len(SEATS)):
        raise forms.ValidationError(
            _("Rating, coins and tournaments are only for tables of four seats.")
        )


class VariantForm(forms.Form):
    seats = forms.TypedChoiceField(
        label=_("Seats"),
        choices=[(count, count) for count in range(len(SEATS), MOST_SEATS + 1)],
        coerce=int,
        initial=len(SEATS),
        required=False,
        widget=forms.RadioSelect,
    )
    sides = forms.ChoiceField(
        label=_("Sides"),
        choices=[("finding_friends", _("Finding Friends")), ("fixed_sides", _("Fixed sides"))],
        initial="finding_friends",
        required=False,
        widget=forms.RadioSelect,
    )

    @property
    def offers(self) -> list[dict[str, Any]]:
        """For the page's script, which keeps the other fields to what the seats allow."""
        return [
            {
                "seats": each.seats,
                "kind": each.kind,
                "decks": each.offered_decks,
                "usual": each.usual_decks,
            }
            for each in OFFERED
        ]

    def with_variant(self, terms: Terms) -> Terms:
        """Sides are a choice only at six or eight seats. `master` plays only at four."""
        seats = self.cleaned_data["seats"]
        if not seats or seats == len(SEATS):
            return terms
        is_fixed = self.cleaned_data["sides"] == "fixed_sides" and seats % 2 == 0
        variant = variant_of(seats, friends=not is_fixed)
        return replace(
            terms, variant=variant, bots="club" if terms.bots == "master" else terms.bots
        )


def variant_fields_of(terms: Terms) -> dict[str, Any]:
    return {} if terms.is_standard else {"seats": terms.variant.seats, "sides": terms.variant.kind}
