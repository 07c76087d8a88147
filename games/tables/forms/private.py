"""The form by which a host sets a private table's terms, and its presets."""

from typing import Any, Final, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from accounts.forms import GuestNameForm
from games.rules.cards import RANKS
from games.rules.house import HouseRules
from games.rules.results.series import Open, PlannedRounds, Progress
from games.rules.seats import MOST_SEATS
from games.rules.variants import variant_of
from games.series.terms import Clocks, Start, Terms
from games.tables.forms.series import SeriesForm, bots_field, series_fields_of
from games.tables.forms.variant import VariantForm, variant_fields_of
from games.tables.house_rules import LEVEL_CHOICES, MANNERS, SEAT_NUMBERS, WINDS

CLOCKS: Final = {
    "fast": Clocks(turn_seconds=10, reserve_seconds=30, bury_seconds=40),
    "on": Clocks(),
    "relaxed": Clocks(turn_seconds=45, reserve_seconds=180, bury_seconds=120),
    "off": None,
}
LEVEL_FIELDS: Final = tuple(f"level_{seat}" for seat in range(1, MOST_SEATS))
"""At more than four seats, for each team but the first."""
START_FIELDS: Final = ("starting_level", "other_level", "banker", "banker_seat", *LEVEL_FIELDS)


class Preset(NamedTuple):
    name: Any
    terms: Terms


_STANDARD: Final = Terms(2, PlannedRounds(4), Clocks(), bots=None)
PRESETS: Final = {
    "standard": Preset(_("Standard"), _STANDARD),
    "family": Preset(
        _("At home"),
        Terms(
            2,
            Open(),
            None,
            bots="club",
            take_backs=True,
            hands_may_be_shown=True,
            spectators_speak=True,
        ),
    ),
    "friends": Preset(
        _("Finding Friends"), Terms(3, Open(), Clocks(), variant=variant_of(5, friends=True))
    ),
    "exchange": Preset(
        _("Kitty exchange"),
        replace(_STANDARD, house=HouseRules(kitty_exchange=True, suits_rank=True)),
    ),
    "twos": Preset(
        _("Twos and jacks"),
        replace(
            _STANDARD,
            house=HouseRules(twos_are_trumps=True, jack_hooks=True, trump_from_kitty=True),
        ),
    ),
}


def _optional(label: Any, none: Any, choices: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label, choices=[("", none), *choices], coerce=int, empty_value=None, required=False
    )


class TermsForm(VariantForm, SeriesForm):
    is_competitive = False

    clock = forms.ChoiceField(
        label=_("Clock"),
        choices=[
            ("fast", _("Fast")),
            ("on", _("Normal")),
            ("relaxed", _("Relaxed")),
            ("off", _("No clock")),
        ],
        help_text=_("10, 20 or 45 seconds a turn, and a reserve."),
        initial="on",
        widget=forms.RadioSelect,
    )
    bots = bots_field()
    other_level = _optional(_("South and North start on"), _("The same level"), LEVEL_CHOICES)
    banker = _optional(_("First banker"), _("Whoever declares"), enumerate(WINDS))
    banker_seat = _optional(_("First banker"), _("Whoever declares"), enumerate(SEAT_NUMBERS))
    take_backs = forms.BooleanField(required=False)
    hands_may_be_shown = forms.BooleanField(required=False)
    spectators_speak = forms.BooleanField(required=False)

    def __init__(self, *args: Any, terms: Terms | None = None, **options: Any) -> None:
        """It is filled in with any terms given."""
        super().__init__(*args, **options)
        self._former = terms
        for name, seat in zip(LEVEL_FIELDS, SEAT_NUMBERS[1:], strict=True):
            self.fields[name] = _optional(seat, _("As seat 1"), LEVEL_CHOICES)
        if terms:
            self.initial.update(_fields_of(terms))

    @property
    def seat_levels(self) -> list[forms.BoundField]:
        return [self[name] for name in LEVEL_FIELDS]

    @property
    def manners(self) -> list[tuple[forms.BoundField, Any]]:
        return [(self[name], words) for name, words in MANNERS.items()]

    @property
    def has_manners(self) -> bool:
        return any(self[name].value() for name in MANNERS)

    @property
    def has_start(self) -> bool:
        level, *rest = (self[name].value() for name in START_FIELDS)
        return level not in (None, "", 0, "0") or any(each not in (None, "") for each in rest)

    def series_terms(self) -> Terms:
        data, terms = self.cleaned_data, super().series_terms()
        manners = {name: data[name] for name in MANNERS}
        terms = replace(terms, clocks=CLOCKS[data["clock"]], bots=data["bots"], **manners)
        terms = self.with_variant(terms)
        former = self._former if self._former and self._former.variant == terms.variant else None
        if former and former.bots == terms.bots:
            terms = replace(terms, bot_levels=former.bot_levels)
        if start := self._start(terms, former):
            terms = replace(terms, start=start, house=replace(terms.house, starting_level=0))
        return terms

    def _start(self, terms: Terms, former: Terms | None) -> Start | None:
        """A resumed series keeps its place, laps and rounds too, unless that is changed."""
        data = self.cleaned_data
        if former and former.resumed_id and not set(START_FIELDS) & set(self.changed_data):
            return former.start
        one, (banker, *others) = data["starting_level"] or 0, _start_fields(terms)
        levels = (one, *(one if data[name] is None else data[name] for name in others))
        if set(levels) == {one} and data[banker] is None:
            return None
        return Start(Progress(levels, data[banker]), levels)


def _start_fields(terms: Terms) -> tuple[str, ...]:
    """Name the banker's field, and then each later team's level's. Four seats go by their winds."""
    if terms.is_standard:
        return "banker", "other_level"
    return "banker_seat", *LEVEL_FIELDS[: terms.variant.teams - 1]


def _fields_of(terms: Terms) -> dict[str, Any]:
    one, *others = (level % len(RANKS) for level in terms.beginning.levels)
    start = (terms.beginning.banker, *(None if level == one else level for level in others))
    fields = series_fields_of(terms) | {
        "clock": next((name for name, each in CLOCKS.items() if each == terms.clocks), "on"),
        "starting_level": one,
        **dict(zip(_start_fields(terms), start, strict=True)),
        **variant_fields_of(terms),
        **{name: getattr(terms, name) for name in MANNERS},
    }
    return fields | {"bots": terms.bots} if terms.bots else fields


class NewTableForm(TermsForm, GuestNameForm):
    pass
