"""Keeping the cases current, a batch at a time, so that the console's list reads no rounds."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Final

import msgspec
from django.db import transaction
from django.db.models import Count, Q
from django.utils import timezone

from accounts.models import Mark, User
from games.series.access import rounds_open_to_staff
from games.series.models import Round, RoundPlayer
from shengji.console.models import Case, Finding
from shengji.console.screening.gathering import evidence_about, links_of

BATCH: Final = 100
FINDINGS_KEPT: Final = 8
REFRESH_AFTER: Final = timedelta(days=1)


def screen_players() -> bool:
    """Look again at whoever has new rounds, new marks or an old case. Return whether any had."""
    new_rounds = rounds_open_to_staff().filter(is_screened=False).order_by("-pk")
    round_ids = list(new_rounds.values_list("pk", flat=True)[:BATCH])
    marks = dict(
        Mark.objects.filter(is_screened=False).order_by("pk").values_list("pk", "user")[:BATCH]
    )
    old_cases = Case.objects.filter(screened_at__lt=timezone.now() - REFRESH_AFTER)
    old_cases.filter(findings=None).delete()
    user_ids = {
        *_worth_a_look(round_ids),
        *old_cases.order_by("screened_at").values_list("pk", flat=True)[:BATCH],
    }
    for user_id in set(marks.values()):
        if links := links_of(user_id):
            user_ids.update([user_id], links)
    for player in User.objects.filter(pk__in=user_ids, is_guest=False).order_by("pk"):
        screen(player)
    if round_ids:
        Round.objects.filter(pk__in=round_ids).update(is_screened=True)
    if marks:
        Mark.objects.filter(pk__in=marks).update(is_screened=True)
    return bool(round_ids or marks or user_ids)


def _worth_a_look(round_ids: list[int]) -> list[int]:
    """Return those who shared one of these rounds with a person, except losers with no case."""
    players = RoundPlayer.objects.filter(round__in=round_ids)
    shared = players.values("round").annotate(people=Count("pk")).filter(people__gt=1)
    may_change = Q(is_win=True) | Q(is_win=None) | Q(user__in=Case.objects.values("player"))
    found = players.filter(may_change, round__in=shared.values("round"))
    return list(found.values_list("user", flat=True))


def screen(player: User) -> None:
    weighed = [(each.weight, other_id, each) for other_id, each in evidence_about(player).items()]
    heaviest = sorted((each for each in weighed if each[0]), reverse=True)[:FINDINGS_KEPT]
    if not heaviest and not Case.objects.filter(player=player).exists():
        return
    with transaction.atomic():
        case, _is_new = Case.objects.update_or_create(
            player=player, defaults={"screened_at": timezone.now()}
        )
        case.findings.exclude(other__in=[other_id for _, other_id, _ in heaviest]).delete()
        for weight, other_id, evidence in heaviest:
            fields = {"weight": weight, "stored_evidence": msgspec.to_builtins(evidence)}
            case.findings.update_or_create(other_id=other_id, defaults=fields)
        _weigh(case)


@transaction.atomic
def dismiss(case: Case, seen: Mapping[int, int]) -> None:
    """Dismiss the findings about these other users, at the weights that staff saw."""
    Case.objects.select_for_update().get(pk=case.pk)
    for finding in Finding.objects.filter(case=case, other__in=seen):
        finding.dismissed_at_weight = min(seen[finding.other_id], finding.weight)
        finding.save(update_fields=["dismissed_at_weight"])
    _weigh(case)


def _weigh(case: Case) -> None:
    standing = (each.weight for each in Finding.objects.filter(case=case) if not each.is_dismissed)
    case.weight = max(standing, default=0)
    case.save(update_fields=["weight"])
