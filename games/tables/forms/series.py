"""The terms of a series: against bots, and wherever else one is set up."""

from typing import Any, ClassVar

import msgspec
from django import forms
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from games.bots import master
from games.rules.cards import RANKS, rank_label
from games.rules.house import house_of
from games.rules.results.series import (
    MAX_PLANNED_ROUNDS,
    Open,
    Plan,
    PlannedRounds,
    TargetLevel,
    level_of,
    rank_of,
)
from games.series.terms import Clocks, Terms
from games.tables.forms.conflicts import check_terms
from games.tables.forms.variant import VariantForm, check_seats_asked
from games.tables.house_rules import LEVEL_CHOICES, switches_field
from games.tables.models.rooms import BOT_CHOICES, DECK_CHOICES, PLAN_CHOICES


def _decks_field(**options: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=_("Decks"),
        choices=DECK_CHOICES,
        coerce=int,
        initial=2,
        widget=forms.RadioSelect,
        **options,
    )


def bots_field() -> forms.ChoiceField:
    """Where `master` is off it is not offered, and `club` plays for a program that asks for it."""
    best = "master" if master.IS_AVAILABLE else "club"
    field = forms.TypedChoiceField(
        label=_("The bots' level"),
        choices=BOT_CHOICES,
        initial=best,
        required=False,
        empty_value=best,
        widget=forms.RadioSelect,
    )
    field.widget.choices = [each for each in BOT_CHOICES if each[0] != "master" or best == "master"]
    return field


class BotTableForm(VariantForm):
    decks = _decks_field(required=False, empty_value=None)
    bots = bots_field()

    def clean(self) -> None:
        check_seats_asked(self.data)
        if not self.errors:
            check_terms(self.terms())

    def terms(self) -> Terms:
        data = self.cleaned_data
        terms = self.with_variant(Terms(2, TargetLevel(level_of("A")), Clocks(), bots=data["bots"]))
        return replace(terms, decks=data["decks"] or terms.variant.usual_decks)


class SeriesForm(forms.Form):
    """The game and its length, wherever a series is set up."""

    is_competitive: ClassVar[bool] = True
    """Whether it is for a tournament, which has four seats."""

    decks = _decks_field()
    plan = forms.ChoiceField(
        label=_("Length of the series"),
        choices=PLAN_CHOICES,
        initial="rounds",
        widget=forms.RadioSelect,
    )
    rounds = forms.IntegerField(
        label=_("Rounds"),
        min_value=1,
        max_value=MAX_PLANNED_ROUNDS,
        initial=4,
        required=False,
        error_messages=dict.fromkeys(["min_value", "max_value"], _("Choose from 1 to 100 rounds.")),
    )
    target = forms.ChoiceField(
        label=_("First side to reach"),
        choices=[(rank, rank_label(rank)) for rank in RANKS[1:]],
        initial="A",
        required=False,
    )
    house_rules = switches_field()
    starting_level = forms.TypedChoiceField(
        label=_("Starting level"), choices=LEVEL_CHOICES, coerce=int, required=False
    )
    no_counter = forms.BooleanField(label=_("No card counter"), required=False)

    def clean(self) -> None:
        """Check only the chosen plan's own field, since the page hides the other."""
        check_seats_asked(self.data, self.is_competitive)
        for field in ("rounds", "target"):
            if field != self.cleaned_data.get("plan"):
                self.errors.pop(field, None)
            elif field not in self.errors and not self.cleaned_data.get(field):
                self.add_error(field, self.fields[field].error_messages["required"])
        if not self.errors:
            check_terms(self.series_terms())

    def series_terms(self) -> Terms:
        data = self.cleaned_data
        plan: Plan = Open()
        if data["plan"] == "rounds":
            plan = PlannedRounds(data["rounds"])
        elif data["plan"] == "target":
            plan = TargetLevel(level_of(data["target"]))
        house = house_of(data["house_rules"], data["starting_level"] or 0)
        return Terms(data["decks"], plan, Clocks(), house=house, counter=not data["no_counter"])


def series_fields_of(terms: Terms) -> dict[str, Any]:
    """Return the fields of a `SeriesForm` that give these terms."""
    fields = msgspec.to_builtins(terms.plan)
    if isinstance(terms.plan, TargetLevel):
        fields["target"] = rank_of(terms.plan.target)
    return {
        "plan": fields.pop("kind"),
        **fields,
        "decks": terms.decks,
        "house_rules": terms.house.switches,
        "starting_level": terms.house.starting_level,
        "no_counter": not terms.counter,
    }
