"""The private tables that their hosts have opened to all their friends."""

from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from typing import Final, NamedTuple
from zlib import crc32

from django.db.models import Count, Q

from accounts.models import User
from accounts.services.friends import friendships
from games.rules.refusals import Refused
from games.tables import services
from games.tables.engine.state import Stage
from games.tables.models import PairOffer, Seat
from games.tables.wording import describe_terms

MOST_SHOWN: Final = 10


class FriendsTable(NamedTuple):
    host: User
    url: str
    people: int
    seats: int
    has_begun: bool
    terms: list[str]


def friends_tables(user: User) -> list[FriendsTable]:
    """List the newest, leaving out the user's own and any whose opener is no longer its host."""
    friends = friendships().filter(user=user).values("other")
    opened = Seat.objects.filter(is_open_to_friends=True, user__in=friends)
    found = []
    for seat in opened.select_related("table", "user").order_by("-pk")[:MOST_SHOWN]:
        with suppress(Refused):
            state = services.load(seat.table_id)
            if state.host == seat.user_id and user.pk not in state.everyone:
                found.append(
                    FriendsTable(
                        seat.user,
                        seat.table.get_absolute_url(),
                        len(state.people),
                        len(state.seats),
                        state.stage is not Stage.GATHERING,
                        describe_terms(state.terms),
                    )
                )
    return found


def friends_revisions(user_ids: Collection[int]) -> dict[int, int]:
    """Return, for each user, a number that changes with their friends' tables and pairs' offers."""
    facts: dict[int, list[object]] = defaultdict(list)
    opened = Seat.objects.filter(is_open_to_friends=True)
    tables = {
        host_id: rest
        for host_id, *rest in opened.annotate(people=Count("table__seats")).values_list(
            "user", "pk", "table__base_seq", "people"
        )
    }
    listed = friendships().filter(user__in=user_ids, other__in=tables).order_by("pk")
    for user_id, host_id in listed.values_list("user", "other"):
        facts[user_id].append(tables[host_id])
    offers = PairOffer.objects.filter(Q(asker__in=user_ids) | Q(partner__in=user_ids))
    for pk, *both in offers.order_by("pk").values_list("pk", "asker", "partner"):
        for user_id in both:
            facts[user_id].append(pk)
    return {user_id: crc32(repr(each).encode()) for user_id, each in facts.items()}
