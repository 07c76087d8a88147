"""The banners that tell a player, on whatever page they are, what a tournament wants of them."""

from collections import defaultdict
from collections.abc import Collection
from enum import IntEnum, auto
from operator import attrgetter
from typing import Final, NamedTuple
from zlib import crc32

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Sanction, User
from accounts.services.sanctions import in_force
from games.tables.engine.state import Stage
from games.tables.models import Seat
from games.tables.store.lookups import table_of
from games.tournaments.models import CHECK_IN, PLACES, Competitor, Match, Status, Tournament

MOST_SHOWN: Final = 3
MOST_READ: Final = 20


class Urgency(IntEnum):
    MATCH = auto()
    CHECK_IN = auto()
    INVITATION = auto()
    WAITING = auto()


class Reminder(NamedTuple):
    tournament: Tournament
    urgency: Urgency = Urgency.WAITING
    words: str = ""
    """Empty while the player has only to wait."""
    table_url: str = ""


def competitions_of(user_id: int) -> QuerySet[Competitor]:
    """Return the user's entries and invitations.

    An invitation is left out if its sender or the organiser is under a sanction, or deleted.
    """
    silenced = in_force(*Sanction.Kind).values("user")
    is_void = (
        Q(named_by__in=silenced)
        | Q(named_by__erased_at__isnull=False)
        | Q(tournament__organiser__in=silenced)
        | Q(tournament__organiser__erased_at__isnull=False)
    )
    return Competitor.objects.filter(user=user_id).exclude(is_void & Q(has_entered=False))


def reminders_for(user: User) -> list[Reminder]:
    """Return the user's reminders, the most urgent first, with one invitation at a time."""
    is_invited = Q(has_entered=False) | Q(has_accepted_pair=False, pair__isnull=False)
    mine = competitions_of(user.pk).filter(
        Q(tournament__starts_at__lte=timezone.now() + 2 * CHECK_IN) | is_invited,
        tournament__status__in=(Status.ENTERING, Status.RUNNING),
    )
    mine = mine.order_by("-is_checked_in", "-has_entered", "tournament__starts_at", "pk")
    found = [_reminder(each) for each in mine.select_related("tournament")[:MOST_READ]]
    invitations = [each for each in found if each.urgency is Urgency.INVITATION]
    others = [each for each in found if each.urgency is not Urgency.INVITATION]
    return sorted([*others, *invitations[:1]], key=attrgetter("urgency"))[:MOST_SHOWN]


def _reminder(me: Competitor) -> Reminder:
    tournament = me.tournament
    if not me.is_checked_in and (tournament.is_checking_in or me.replaces_id):
        return Reminder(tournament, Urgency.CHECK_IN, _("Check in now to play."))
    if tournament.status == Status.ENTERING and me.is_invited:
        words = _("You have been named in a pair.") if me.pair_id else _("You are invited to play.")
        return Reminder(tournament, Urgency.INVITATION, words)
    if tournament.status == Status.ENTERING or me.pair_id is None:
        return Reminder(tournament)
    live = Match.objects.filter(is_decided=False, stopped_at=None).select_related("table")
    playing = live.filter(Match.of_pair(me.pair_id)).first()
    if playing is None or playing.table is None or playing.table.stage == Stage.SERIES_OVER:
        return Reminder(tournament)
    if (held := table_of(me.user_id)) is None:
        return Reminder(tournament, Urgency.MATCH, _("You will be seated before the next round."))
    if playing.table != held:
        words = _("Your match is waiting. Leave your other table to take your seat.")
        return Reminder(tournament, Urgency.MATCH, words)
    url = playing.table.get_absolute_url()
    return Reminder(tournament, Urgency.MATCH, _("Your match is on."), url)


def reminder_revisions(user_ids: Collection[int]) -> dict[int, int]:
    """Return, for each user, a number that changes with what their reminders depend on."""
    unfinished = Competitor.objects.filter(user__in=user_ids, tournament__closed_at=None)
    live = Match.objects.filter(
        is_decided=False, stopped_at=None, tournament__in=unfinished.values("tournament")
    )
    tables: dict[int, object] = {}
    for table_id, stage, *pair_ids in live.values_list("table", "table__stage", *PLACES):
        tables |= dict.fromkeys(filter(None, pair_ids), (table_id, stage == Stage.SERIES_OVER))
    seats = dict(Seat.objects.filter(user__in=user_ids).values_list("user", "table"))
    own = ("is_checked_in", "has_entered", "has_accepted_pair", "replaces", "tournament__status")
    facts = defaultdict(list)
    for user_id, pair_id, starts_at, *rest in unfinished.order_by("pk").values_list(
        "user", "pair", "tournament__starts_at", *own
    ):
        is_soon = timezone.now() >= starts_at - CHECK_IN
        facts[user_id].append((pair_id, is_soon, rest, tables.get(pair_id), seats.get(user_id)))
    return {user_id: crc32(repr(each).encode()) for user_id, each in facts.items()}
