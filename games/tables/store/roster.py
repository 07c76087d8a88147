"""Who is at a table, as its views show them."""

from collections.abc import Collection
from typing import Final, NamedTuple

import msgspec
from django.db import connection

from accounts.avatars import avatar_of
from accounts.models import User
from accounts.services.preferences import Preferences, Speed
from games.tables.clock import now_ms
from games.tables.store.pulses import STALE_MS
from games.tables.store.revisions import heads

# Read whenever a socket comes or goes. The ORM took 5 ms to build it, while moves waited behind.
_SEATED_PEOPLE: Final = """
    SELECT s.user_id, COALESCE(NULLIF(u.nickname, ''), u.username), s.socket_id,
        p.process IS NULL, COALESCE(r.points, 0), COALESCE(a.balance, 0),
        u.preferences, t.name_zh, t.name_en
    FROM tables_seat s
    JOIN accounts_user u ON u.id = s.user_id
    LEFT JOIN tables_pulse p ON p.process = s.process AND p.beat_at_ms >= %s
    LEFT JOIN accounts_rating r ON r.user_id = s.user_id
    LEFT JOIN economy_account a ON a.user_id = s.user_id AND a.kind = 'available'
    LEFT JOIN accounts_title t ON NOT u.is_guest AND t.from_rating = COALESCE(
        (SELECT MAX(from_rating) FROM accounts_title WHERE from_rating <= COALESCE(r.points, 0)),
        (SELECT MIN(from_rating) FROM accounts_title))
    WHERE s.table_id = %s"""
_SPECTATORS: Final = """
    SELECT COALESCE(SUM(a.size), 0) FROM tables_audience a
    JOIN tables_pulse p ON p.process = a.process AND p.beat_at_ms >= %s
    WHERE a.table_id = %s"""


class SeatedPerson(NamedTuple):
    name: str
    socket_id: str
    is_away: bool
    rating: int
    coins: int
    avatar: str
    title: dict[str, str]
    """By language. A guest has none."""
    bot_speed: Speed


class Roster(NamedTuple):
    rev: int
    people: dict[int, SeatedPerson]
    """By user id."""
    spectators: int = 0
    named_spectators: dict[int, str] = {}

    def looks_like(self, other: "Roster") -> bool:
        return self._replace(rev=other.rev) == other


def read_roster(table_id: int, spectator_ids: Collection[int] = ()) -> Roster:
    # Read first, so that a change in between shows up as a newer rev at the next poll.
    _seq, rev = heads([table_id])[table_id]
    people, arguments = {}, [now_ms() - STALE_MS, table_id]
    with connection.cursor() as cursor:
        cursor.execute(_SEATED_PEOPLE, arguments)
        for user_id, name, socket_id, is_away, rating, coins, stored, chinese, english in cursor:
            preferences = msgspec.json.decode(stored, type=Preferences)
            people[user_id] = SeatedPerson(
                name,
                socket_id,
                bool(is_away),
                rating,
                coins,
                avatar_of(user_id, preferences.avatar),
                {"en": english, "zh-hans": chinese} if english else {},
                preferences.bot_speed,
            )
        cursor.execute(_SPECTATORS, arguments)
        watching = cursor.fetchone()[0]
    named = User.objects.filter(pk__in=spectator_ids, erased_at=None) if spectator_ids else ()
    return Roster(rev, people, watching, {each.pk: each.display_name for each in named})
