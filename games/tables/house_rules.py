"""House rules in the reader's language, and the form fields that choose them."""

from typing import Any, Final, NamedTuple

from django import forms
from django.utils.html import format_html
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from games.rules.cards import RANKS, rank_label
from games.rules.house import HouseRules
from games.rules.results.series import rank_of
from games.rules.seats import MOST_SEATS, Seat
from games.series.terms import Terms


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
    "twos_are_trumps": RuleWording(
        _("Twos are always trumps"), _("Every 2 is a trump, just below the level cards.")
    ),
    "suits_rank": RuleWording(
        _("Suits rank"), _("As many cards of a higher suit can overturn: ♦ < ♣ < ♥ < ♠.")
    ),
    "kitty_counts_cards": RuleWording(
        _("The kitty counts by cards"),
        _("A taken kitty is multiplied by twice the cards in the last trick's main unit."),
    ),
    "trump_from_kitty": RuleWording(
        _("Trump from the kitty"), _("If nobody declares, the kitty's first card names the trump.")
    ),
    "jack_hooks": RuleWording(
        _("Jacks hook"),
        _("At level J, winning attackers whose Js take the last trick undo the banker's climb."),
    ),
    "kitty_exchange": RuleWording(
        _("Kitty exchange"),
        _("After the burial, a stronger pair may name a new trump, take the kitty and bury again."),
    ),
}
MANNERS: Final = {
    "take_backs": RuleWording(
        _("Taking back"), _("A player may take their last play back, if the others agree.")
    ),
    "hands_may_be_shown": RuleWording(
        _("Showing a hand"), _("A player may let a named spectator see their hand.")
    ),
    "spectators_speak": RuleWording(
        _("Spectators speak"), _("A spectator who gives their name may join the chat.")
    ),
}
WINDS: Final = (_("East"), _("South"), _("West"), _("North"))
SEAT_NUMBERS: Final = tuple(
    format_lazy(_("Seat {number}"), number=seat + 1) for seat in range(MOST_SEATS)
)
"""What the seats are called where there are more than the winds."""
LEVEL_CHOICES: Final = [(level, rank_label(rank)) for level, rank in enumerate(RANKS)]


def describe_house(house: HouseRules) -> list[RuleWording]:
    described = [SWITCHES[switch] for switch in house.switches]
    if house.starting_level:
        level = rank_label(rank_of(house.starting_level))
        described.append(
            RuleWording(_("Starting level"), _("Everyone starts on level %s.") % level)
        )
    return described


def describe_rules(terms: Terms) -> list[RuleWording]:
    """List the house rules, and whatever else the host has chosen."""
    described = describe_house(terms.house)
    if terms.start and (banker := terms.start.progress.banker) is not None:
        described.append(RuleWording(_("Starting position"), _describe_start(terms, banker)))
    return [*described, *(words for name, words in MANNERS.items() if getattr(terms, name))]


def _describe_start(terms: Terms, banker: Seat) -> str:
    ranks = [
        rank_label(rank_of(terms.beginning.level_at(each))) for each in terms.variant.every_seat
    ]
    if terms.is_standard:
        line = _(
            "East and West start on %(one)s, and South and North on %(other)s. %(wind)s is banker."
        )
        return line % {"one": ranks[0], "other": ranks[1], "wind": WINDS[banker]}
    line = _("From seat 1 on, the levels are %(levels)s. %(seat)s is banker.")
    return line % {"levels": " · ".join(ranks), "seat": SEAT_NUMBERS[banker]}


def switches_field() -> forms.MultipleChoiceField:
    def choices() -> list[tuple[str, str]]:
        label = "<strong>{}</strong> <span>{}</span>"
        return [(switch, format_html(label, *words)) for switch, words in SWITCHES.items()]

    return forms.MultipleChoiceField(
        label=_("House rules"), choices=choices, required=False, widget=forms.CheckboxSelectMultiple
    )
