"""Rounds in the reader's language."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from games.rules.scoring import Outcome
from games.rules.seats import Seat
from games.series.models import Round


def seat_name(seat: Seat, user: User | None) -> str:
    wind = (_("East"), _("South"), _("West"), _("North"))[seat]
    return user.display_name if user else _("Bot %s") % wind


def describe_trump(round_: Round) -> str:
    suits = {"S": _("Spades"), "H": _("Hearts"), "C": _("Clubs"), "D": _("Diamonds")}
    return _("Level %(level)s · %(trump)s") % {
        "level": round_.level.replace("T", "10"),
        "trump": suits.get(round_.trump, _("No-trump")),
    }


def describe_outcome(outcome: Outcome) -> str:
    levels = outcome.levels
    if outcome.winner == "banker":
        return (
            ngettext(
                "The banker's side goes up %d level.",
                "The banker's side goes up %d levels.",
                levels,
            )
            % levels
        )
    if not levels:
        return _("The attackers take the bank.")
    return (
        ngettext(
            "The attackers take the bank and go up %d level.",
            "The attackers take the bank and go up %d levels.",
            levels,
        )
        % levels
    )
