"""A player's friends as the pages show them, in a number of queries that never grows."""

from collections.abc import Collection
from datetime import timedelta
from enum import IntEnum, auto
from typing import Final, NamedTuple

from django.db.models import Exists, Max, OuterRef
from django.db.models.functions import Length
from django.utils import timezone

from accounts.models import User
from accounts.names.spelling import name_key
from accounts.services.club import admitted_players
from accounts.services.friends import friendships
from games.series.models import RoundPlayer
from games.tables.engine.state import Stage
from games.tables.store import presence

ONLINE_WITHIN: Final = timedelta(seconds=70)
ROUNDS_RECALLED: Final = 30
MOST_SUGGESTED: Final = 10


class Presence(IntEnum):
    ONLINE = auto()
    PLAYING = auto()
    OFFLINE = auto()


class Friend(NamedTuple):
    user: User
    presence: Presence


def friends_of(user: User) -> list[Friend]:
    """List those who could come now first. Someone who hides is shown as offline."""
    seats = presence.connected_seats().filter(user=OuterRef("pk"))
    friends = admitted_players().filter(pk__in=friendships().filter(user=user).values("other"))
    found = friends.annotate(
        seen_at=Max("last_seen__at"),
        is_playing=Exists(seats.filter(table__stage__in=(Stage.ROUND, Stage.BETWEEN_ROUNDS))),
    )
    listed = []
    for each in found.order_by("name_key"):
        is_online = each.seen_at and timezone.now() - each.seen_at < ONLINE_WITHIN
        if each.preferences.get("appear_offline") or not (is_online or each.is_playing):
            listed.append(Friend(each, Presence.OFFLINE))
        else:
            listed.append(Friend(each, Presence.PLAYING if each.is_playing else Presence.ONLINE))
    return sorted(listed, key=lambda each: each.presence)


def players_called(user: User, text: str) -> list[User]:
    """Return the players with this in their names. The name itself, being shortest, is first."""
    named = admitted_players().filter(name_key__contains=name_key(text)).exclude(pk=user.pk)
    return list(named.order_by(Length("name_key"), "name_key")[:MOST_SUGGESTED])


def recent_tablemates(user: User, tied: Collection[int]) -> list[User]:
    """Return those with whom the user has no tie yet, the latest first. Guests can be blocked."""
    mine = RoundPlayer.objects.filter(user=user).order_by("-round").values("round")
    mates = RoundPlayer.objects.filter(round__in=mine[:ROUNDS_RECALLED], user__erased_at=None)
    latest = (
        mates.exclude(user__in=[user.pk, *tied]).select_related("user").order_by("-round", "seat")
    )
    return list(dict.fromkeys(each.user for each in latest))[:MOST_SUGGESTED]


def have_met(user: User, other: User) -> bool:
    return RoundPlayer.objects.filter(user=other, round__players__user=user).exists()
