"""Reading what lies between one player and the accounts around them. The work has a fixed bound."""

from collections import defaultdict
from datetime import timedelta
from typing import Final, NamedTuple

from django.db.models import Count, Q
from django.utils import timezone
from msgspec.structs import replace

from accounts.models import MARK_MEMORY, Mark, Sanction, User
from accounts.services.sanctions import NO_PLAY
from games.series.access import rounds_open_to_staff
from games.series.models import Escape, RoundPlayer
from shengji.console.screening.weighing import FEWEST_ROUNDS, Evidence

ROUNDS_READ: Final = 200
LARGEST_HOUSEHOLD: Final = 8
"""An address with more accounts is a hall's or a carrier's, and says nothing about any two."""
LINKS_READ: Final = 50
SAME_SITTING: Final = timedelta(hours=1)


class _Played(NamedTuple):
    """One player's part in a round."""

    round_id: int
    partner_id: int | None
    is_win: bool | None
    coins: int
    rating: int
    levels: int | None
    escaper_id: int | None


def evidence_about(player: User) -> dict[int, Evidence]:
    """Return the evidence between the player and each other account, by its id."""
    rounds = {each.round_id: each for each in _staked_rounds(player.pk)}
    shared = defaultdict(list)
    mates = RoundPlayer.objects.filter(round__in=rounds).exclude(user=player).order_by("-round")
    for round_id, other_id in mates.values_list("round", "user"):
        shared[other_id].append(rounds[round_id])
    found = {other_id: _from_rounds(other_id, each) for other_id, each in shared.items()}
    if not (links := links_of(player.pk)):
        return found
    barred = _barred_when_joining(player, list(links))
    for other in User.objects.filter(pk__in=links):
        evidence = replace(
            found.get(other.pk, Evidence()),
            shares=links[other.pk],
            signed_up_together=abs(player.date_joined - other.date_joined) < SAME_SITTING,
            follows_barred=other.pk in barred,
        )
        # A link alone is listed once, under the later account.
        if other.pk < player.pk or evidence.flow_bits or evidence.sparing_bits:
            found[other.pk] = evidence
    return found


def links_of(user_id: int) -> dict[int, str]:
    """Return the accounts that have had the user's browser or home address, and which.

    As one query with subqueries, this took PostgreSQL seconds whenever its statistics were stale.
    """
    marks = Mark.objects.recent().filter(kind__in=[Mark.Kind.ADDRESS, Mark.Kind.BROWSER])
    digests = set(marks.filter(user=user_id).values_list("digest", flat=True))
    addresses = marks.filter(digest__in=digests, kind=Mark.Kind.ADDRESS)
    sizes = addresses.values_list("digest").annotate(accounts=Count("pk"))
    digests -= {digest for digest, accounts in sizes if accounts > LARGEST_HOUSEHOLD}
    others = marks.filter(digest__in=digests).exclude(user=user_id).order_by("-kind", "-seen_at")
    return dict(reversed(others.values_list("user", "kind")[:LINKS_READ]))


def _staked_rounds(user_id: int) -> list[_Played]:
    """Return the user's latest rounds that moved rating or coins, or that someone escaped.

    Reversed rounds count, so that reversing one does not hide the rest from staff.
    """
    is_escaped = Q(round__escape__during_round=True)
    played = RoundPlayer.objects.filter(
        is_escaped | ~Q(rating=0, coins=0),
        user=user_id,
        round__in=rounds_open_to_staff(),
        round__started_at__gt=timezone.now() - MARK_MEMORY,
    )
    rows = played.order_by("-round").values_list(
        "round",
        "partner",
        "is_win",
        "coins",
        "rating",
        "round__levels_gained",
        "round__escape__user",
    )
    return [_Played(*row) for row in rows[:ROUNDS_READ]]


def _from_rounds(other_id: int, rounds: list[_Played]) -> Evidence:
    opposed = [each for each in rounds if each.partner_id != other_id and each.is_win is not None]
    escapes = _escapes(other_id, rounds)
    evidence = Evidence(
        round_ids=tuple(each.round_id for each in rounds),
        opposed=len(opposed),
        wins=sum(bool(each.is_win) for each in opposed),
        big_wins=sum(bool(each.is_win) and (each.levels or 0) >= 2 for each in opposed),
        coins=sum(each.coins for each in opposed),
        rating=sum(each.rating for each in opposed),
        escapes=escapes,
    )
    if escapes < FEWEST_ROUNDS:
        return evidence
    together = set(evidence.round_ids)
    apart = [each for each in _staked_rounds(other_id) if each.round_id not in together]
    # As if there had been ten more without one, so that a few token escapes excuse nothing.
    return replace(evidence, escape_rate_elsewhere=_escapes(other_id, apart) / (len(apart) + 10))


def _escapes(user_id: int, rounds: list[_Played]) -> int:
    return sum(each.escaper_id == user_id and each.is_win is None for each in rounds)


def _barred_when_joining(player: User, user_ids: list[int]) -> set[int]:
    """Return those of these users who could not play for stakes when the player signed up."""
    joined = player.date_joined
    earlier = {"user__in": user_ids, "at__lte": joined}
    sanctions = Sanction.objects.filter(
        Q(until=None) | Q(until__gt=joined), kind__in=NO_PLAY, **earlier
    )
    waits = Escape.objects.filter(waits_until__gt=joined, **earlier)
    return {*sanctions.values_list("user", flat=True), *waits.values_list("user", flat=True)}
