"""All that the site holds about a player, as JSON that is written while it is sent."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Any, Final

from allauth.account.models import EmailAddress
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import QuerySet

from accounts.models import LastSeen, User
from accounts.services.friends import friendships, requests_by, requests_to
from accounts.services.ratings import rating_of
from economy.ledger import wallet_of
from economy.statement import Statement
from games.history.models import SeasonPlace
from games.series.models import Escape, RoundPlayer
from games.tables.models import ChatLine, LastTerms, PairOffer
from games.tournaments.models import Tournament

FORMAT: Final = 1
ROWS_AT_ONCE: Final = 500


def export_parts(user: User) -> Iterator[str]:
    """Yield the file in pieces, with one line for each row."""
    opening = "{"
    for name, value in _fields(user).items():
        yield f'{opening}\n"{name}": '
        yield from _list(value) if isinstance(value, Iterator) else [_json(value)]
        opening = ","
    yield "\n}\n"


def _list(rows: Iterator[Any]) -> Iterator[str]:
    yield "["
    separator = "\n "
    while some := list(islice(rows, ROWS_AT_ONCE)):
        yield separator + ",\n ".join(map(_json, some))
        separator = ",\n "
    yield "]"


def _json(value: object) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False)


def _rows(rows: QuerySet[Any], *fields: str) -> Iterator[Any]:
    return rows.order_by("pk").values(*fields).iterator()


def _fields(user: User) -> dict[str, Any]:
    statement = Statement(user.pk)
    return {
        "format": FORMAT,
        "id": user.pk,
        "name": user.username,
        "emails": list(EmailAddress.objects.filter(user=user).values_list("email", flat=True)),
        "joined": user.date_joined,
        "rating": rating_of(user.pk),
        "rating_changes": _rows(
            user.rating_changes.all(), "at", "kind", "cause", "points", "points_after"
        ),
        "wallet": wallet_of(user.pk)._asdict(),
        "statement": (
            line._asdict() | {"change": line.change._asdict(), "after": line.after._asdict()}
            for line in statement.lines(statement.transfers.iterator())
        ),
        "rounds": _rows(
            RoundPlayer.objects.filter(user=user), "round", "seat", "is_win", "rating", "coins"
        ),
        "daily_deals": _rows(user.daily_attempts.all(), "deal", "round"),
        "tournaments": _rows(user.competitions.all(), "tournament", "pair", "is_checked_in"),
        "organised": _rows(
            Tournament.objects.filter(organiser=user), "id", "name", "about", "starts_at"
        ),
        "friends": _rows(friendships().filter(user=user), "other"),
        "friend_requests_sent": _rows(requests_by(user), "other", "asked_at"),
        "friend_requests_received": _rows(requests_to(user), "user", "asked_at"),
        "blocked": _rows(user.blocks.all(), "other", "at"),
        "last_seen": _rows(LastSeen.objects.filter(user=user), "at"),
        "pair_offers": _rows(PairOffer.objects.filter(asker=user), "room", "partner", "at"),
        "sanctions": _rows(user.sanctions.all(), "at", "kind", "reason", "until"),
        "inbox": (
            {"at": each.at, "text": str(each), "reason": each.reason, "url": each.url}
            for each in user.inbox.order_by("pk")
        ),
        "declined": _rows(user.refusals.all(), "inviter", "tournament"),
        "marks": _rows(user.marks.all(), "kind", "seen_at"),
        "off_the_leaderboards": user.is_unranked,
        "membership": user.standing,
        "seasons": _rows(
            SeasonPlace.objects.filter(user=user), "season", "by_coins", "rank", "score"
        ),
        "preferences": user.preferences,
        "last_terms": LastTerms.objects.filter(user=user)
        .values_list("stored_terms", flat=True)
        .first(),
        "chat": _rows(
            ChatLine.objects.filter(user=user), "at", "phrase", "text", "emote", "to_seat"
        ),
        "escapes": _rows(
            Escape.objects.filter(user=user), "at", "round", "during_round", "rating", "coins"
        ),
    }
