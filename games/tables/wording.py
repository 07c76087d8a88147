"""A table's terms and refusals, in the reader's language."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.rules.cards import rank_label
from games.rules.results.scoring import k_factor
from games.rules.results.series import Open, PlannedRounds, TargetLevel, rank_of
from games.rules.seats import Seat
from games.series.terms import SetDeal, Terms
from games.tables.models.rooms import BOT_CHOICES

FINISH_FIRST = gettext_lazy("You are in the middle of a series. Finish it or leave it first.")
BOT_NAMES = (
    gettext_lazy("Dumpling"),
    gettext_lazy("Peanut"),
    gettext_lazy("Mochi"),
    gettext_lazy("Sesame"),
    gettext_lazy("Lychee"),
    gettext_lazy("Tofu"),
    gettext_lazy("Walnut"),
    gettext_lazy("Taro"),
)
"""By seat."""


def describe_bot(seat: Seat) -> str:
    """Name a bot where no face shows that it is one."""
    return _("%s (bot)") % BOT_NAMES[seat]


def describe_terms(terms: Terms, of_each_match: bool = False) -> list[str]:
    match terms.plan:
        case PlannedRounds(rounds) if of_each_match:
            plan = ngettext("%d round a match", "%d rounds a match", rounds) % rounds
        case PlannedRounds(rounds):
            plan = ngettext("%d round", "%d rounds", rounds) % rounds
        case TargetLevel(target):
            plan = _("First to level %s") % rank_label(rank_of(target))
        case Open():
            plan = _("Open-ended")
    clock = _("%d s a turn") % terms.clocks.turn_seconds if terms.clocks else _("No clock")
    parts = [_("%d decks") % terms.decks, plan, clock]
    if terms.is_finding_friends:
        parts.insert(0, _("%d seats, Finding Friends") % terms.variant.seats)
    elif not terms.is_standard:
        parts.insert(0, _("%d seats, fixed sides") % terms.variant.seats)
    if terms.bots:
        parts.append(_("Bots: %s") % dict(BOT_CHOICES)[terms.bots])
    if terms.rated:
        parts.append(_("Rated"))
    if terms.bots and terms.has_stakes and (most := k_factor([terms.bot_rating])) > 1:
        parts.append(_("Up to ×%d with bots") % most)
    return parts


def describe_set_deal(set_deal: SetDeal) -> str:
    if set_deal.original_id:
        return _("Second try at #%d") % set_deal.original_id
    words = _("Daily deal %s") if set_deal.is_ranked else _("Daily deal %s, for practice")
    return words % set_deal.day
