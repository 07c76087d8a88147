"""House rules in the reader's language, and the form fields that choose them."""

from collections.abc import Iterable
from typing import Any, Final, NamedTuple

import msgspec
from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.rules.cards import RANKS, rank_label
from games.rules.house import HouseRules
from games.rules.series import Plan, TargetLevel, rank_of


class RuleWording(NamedTuple):
    name: Any
    line: Any


SWITCHES: Final = {
    "jokers_need_pair": RuleWording(
        _("Jokers in pairs"), _("A single joker cannot declare no-trump.")
    ),
    "jokers_beat_protection": RuleWording(
        _("Jokers beat protection"), _("Protected level cards can still be overturned by jokers.")
    ),
    "overturn_takes_bank": RuleWording(
        _("Overturning takes the bank"), _("In the first round, whoever overturns becomes banker.")
    ),
    "wide_sets_stay_whole": RuleWording(
        _("Triples and quads stay whole"),
        _("You need not break one up to follow a pair or a triple."),
    ),
    "failed_throw_costs": RuleWording(
        _("Failed throws cost 10"), _("A failed throw counts 10 points against the thrower's side.")
    ),
    "point_levels_are_played": RuleWording(
        _("5, 10 and K must be played"),
        _("A side stops on them, and passes only by winning as banker."),
    ),
    "target_is_held": RuleWording(
        _("The target must be held"),
        _("A side must win as banker on the target level, not only reach it."),
    ),
}
LEVEL_CHOICES: Final = [(level, rank_label(rank)) for level, rank in enumerate(RANKS)]


def house_of(switches: Iterable[str], starting_level: int) -> HouseRules:
    chosen = dict.fromkeys(switches, True) | {"starting_level": starting_level}
    return msgspec.convert(chosen, HouseRules)


def describe_house(house: HouseRules) -> list[RuleWording]:
    described = [SWITCHES[switch] for switch in house.switches]
    if house.starting_level:
        level = rank_label(rank_of(house.starting_level))
        described.append(
            RuleWording(_("Starting level"), _("Both sides start on level %s.") % level)
        )
    return described


def switches_field() -> forms.MultipleChoiceField:
    def choices() -> list[tuple[str, str]]:
        label = "<strong>{}</strong> <span>{}</span>"
        return [(switch, format_html(label, *words)) for switch, words in SWITCHES.items()]

    return forms.MultipleChoiceField(
        label=_("House rules"), choices=choices, required=False, widget=forms.CheckboxSelectMultiple
    )


def check_plan(plan: Plan, house: HouseRules) -> None:
    if not isinstance(plan, TargetLevel):
        if house.target_is_held:
            raise forms.ValidationError(_("Only a series by level has a target to be held."))
    elif plan.target <= house.starting_level:
        raise forms.ValidationError(_("The target must be above the starting level."))
