"""Turning those who have checked in into a seeded field."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TypeVar

from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.tournaments.formats.base import Format
from games.tournaments.models import Competitor, Status, Tournament
from games.tournaments.services.notifications import tell_of

Entrant = TypeVar("Entrant", bound=Competitor)


def fault_in_field(rules: Format, stages: int, pairs: int) -> str:
    """Say why this many pairs cannot play such a tournament. It is empty if they can."""
    if pairs < rules.fewest_pairs and rules.is_individual:
        return _("This format needs at least %d players.") % rules.fewest_pairs
    if pairs < rules.fewest_pairs:
        return _("This format needs at least %d pairs.") % rules.fewest_pairs
    if rules.stages(pairs, stages) > (most := rules.most_stages(pairs)):
        return ngettext(
            "%(pairs)d pairs can play at most %(most)d stage without a rematch.",
            "%(pairs)d pairs can play at most %(most)d stages without a rematch.",
            most,
        ) % {"pairs": pairs, "most": most}
    return ""


def fault_at_start(tournament: Tournament) -> str:
    pairs = tournament.competitors.filter(is_checked_in=True).count() // tournament.pair_size
    return fault_in_field(tournament.format_rules, tournament.stages, pairs)


def seed_field(tournament: Tournament) -> None:
    """Make the pairs that will play, and seed them.

    Seeds go by the sum of the partners' ratings, and then by order of entry.
    """
    present = tournament.competitors.filter(is_checked_in=True).annotate(
        points=Coalesce("user__rating__points", 0)
    )
    is_individual = tournament.format_rules.is_individual
    pairs = [[each] for each in present] if is_individual else _pair_up(tournament, list(present))
    pairs.sort(key=lambda both: (-sum(each.points for each in both), both[0].pk))
    tournament.pairs.all().delete()
    for seed, both in enumerate(pairs, 1):
        pair = tournament.pairs.create(seed=seed)
        members = tournament.competitors.filter(pk__in=[each.pk for each in both])
        members.update(pair=pair, has_accepted_pair=True)
    tournament.stages = tournament.format_rules.stages(len(pairs), tournament.stages)
    tournament.status = Status.RUNNING


def _pair_up(tournament: Tournament, present: list[Entrant]) -> list[list[Entrant]]:
    """Those with no partner present are paired in order of entry. An odd one out is a reserve."""
    by_pair = defaultdict(list)
    for each in present:
        by_pair[each.pair_id].append(each)
    pairs = [
        both
        for pair_id, both in by_pair.items()
        if pair_id and _is_confirmed_pair(tournament, both)
    ]
    paired = {each.pk for both in pairs for each in both}
    alone = [each for each in present if each.pk not in paired]
    strangers = [[*both] for both in zip(alone[::2], alone[1::2], strict=False)]
    _tell_of_changes(tournament, strangers, reserves=alone[2 * len(strangers) :])
    return pairs + strangers


def _is_confirmed_pair(tournament: Tournament, members: Sequence[Competitor]) -> bool:
    """Whether a pair plays together: both are here, and each accepted or an official named them."""
    inviters = {None, *(each.user_id for each in members)}
    if not tournament.has_stakes:
        inviters.discard(tournament.organiser_id)
    return len(members) == 2 and all(
        each.has_accepted_pair or each.named_by_id not in inviters for each in members
    )


def _tell_of_changes(
    tournament: Tournament,
    strangers: Sequence[Sequence[Competitor]],
    reserves: Sequence[Competitor],
) -> None:
    new_pairs = [both for both in strangers if both[0].pair_id != both[1].pair_id]
    parted = [each.user_id for both in new_pairs for each in both if each.pair_id]
    news = gettext_lazy("Your pair was not complete, so you have been given another partner.")
    tell_of(tournament, parted, news)
    news = gettext_lazy("No partner was left for you at the start, so you are a reserve.")
    tell_of(tournament, [each.user_id for each in reserves], news)
