"""Turning those who have checked in into a seeded field."""

from collections import defaultdict

from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.tournaments import knockout, swiss
from games.tournaments.models import Format, Status, Tournament


def fault_in_field(format_: str, stages: int, pairs: int) -> str:
    """Why so many pairs cannot play such a tournament; empty if they can."""
    fewest = 4 if format_ == Format.DUPLICATE else 2
    if pairs < fewest:
        return _("This format needs at least %d pairs.") % fewest
    most = swiss.most_stages(pairs)
    if format_ != Format.KNOCKOUT and stages > most:
        return ngettext(
            "%(pairs)d pairs can play at most %(most)d stage without a rematch.",
            "%(pairs)d pairs can play at most %(most)d stages without a rematch.",
            most,
        ) % {"pairs": pairs, "most": most}
    return ""


def fault_at_start(tournament: Tournament) -> str:
    pairs = tournament.competitors.filter(is_checked_in=True).count() // 2
    return fault_in_field(tournament.format, tournament.stages, pairs)


def seed_field(tournament: Tournament) -> None:
    """Those without a partner present are paired in order of entry. An odd one out is a reserve.

    Seeds go by the sum of the partners' ratings, and then by order of entry.
    """
    present = tournament.competitors.filter(is_checked_in=True).annotate(
        points=Coalesce("user__rating__points", 0)
    )
    by_pair = defaultdict(list)
    for each in present:
        by_pair[each.pair_id if each.has_accepted_pair else None].append(each)
    pairs = [both for pair_id, both in by_pair.items() if pair_id and len(both) == 2]
    paired = {each.pk for both in pairs for each in both}
    alone = [each for each in present if each.pk not in paired]
    pairs += [[*both] for both in zip(alone[::2], alone[1::2], strict=False)]
    pairs.sort(key=lambda both: (-sum(each.points for each in both), both[0].pk))
    tournament.pairs.all().delete()
    for seed, both in enumerate(pairs, 1):
        pair = tournament.pairs.create(seed=seed)
        tournament.competitors.filter(pk__in=[each.pk for each in both]).update(pair=pair)
    if tournament.is_knockout:
        tournament.stages = knockout.stages_for(len(pairs))
    tournament.status = Status.RUNNING
