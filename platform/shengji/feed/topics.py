"""What a page can follow. Each kind is read once for all its followers.

The lobby's value is what its page shows. Any other only changes when its part of the page should
be fetched again.
"""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Final, NamedTuple

from accounts.services.inbox import inbox_revisions
from games.tables.held_seat import seat_revisions
from games.tables.lobby.crowds import lobby_news
from games.tables.lobby.friends_tables import friends_revisions
from games.tournaments.reminders import reminder_revisions
from games.tournaments.revisions import tournament_revisions

Reader = Callable[[Collection[int]], Mapping[int, object]]

READERS: Final[dict[str, Reader]] = {
    "lobby": lambda _keys: {0: lobby_news()},
    "tournament": tournament_revisions,
    "seat": seat_revisions,
    "reminders": reminder_revisions,
    "inbox": inbox_revisions,
    "friends": friends_revisions,
}
_PERSONAL: Final = ("seat", "reminders", "inbox", "friends")


class Topic(NamedTuple):
    kind: str
    key: int


def topic_named(name: str, user_id: int | None) -> Topic | None:
    """Return the topic that a page means by `lobby`, `tournament:ID` or a personal kind."""
    if name in _PERSONAL:
        return None if user_id is None else Topic(name, user_id)
    if found := re.fullmatch("tournament:([0-9]{1,9})", name):
        return Topic("tournament", int(found[1]))
    return Topic(name, 0) if name == "lobby" else None
