"""Talk at a table, and reports of it. Chat is no part of the table's log."""

from datetime import timedelta
from operator import attrgetter
from typing import Final, Literal, NamedTuple, TypeAlias

from django.db import transaction
from django.utils import timezone

from accounts.models import Sanction
from accounts.names.spelling import tidy_name
from accounts.services.sanctions import sanction_on
from accounts.services.users import REPEATS_WITHIN
from common.db.locks import named_lock
from common.db.sql import rows_of
from games.rules.refusals import Refused
from games.rules.seats import Seat, partner_of
from games.series.models import RoundPlayer
from games.tables.engine.refusals import TableReason
from games.tables.engine.reseating import staying
from games.tables.engine.state import TableState
from games.tables.models import ChatLine, Report
from games.tables.models.chat import MAX_LINE_LENGTH
from games.tables.store.revisions import raise_roster_rev

Phrase: TypeAlias = Literal[
    "hello", "well_played", "thanks", "sorry", "hurry", "wait", "lucky", "good_game"
]
"""None says anything of cards."""
EmoteName: TypeAlias = Literal["flower", "tea", "thumb", "laugh", "tears", "egg"]

LINES_AT_ONCE: Final = 5
LINES_WINDOW: Final = timedelta(seconds=10)
LINES_RECALLED: Final = 30
REPORTS_A_DAY: Final = 20
MEMORY: Final = timedelta(days=30)

_ANY_AFTER: Final = "SELECT 1 FROM tables_chatline WHERE table_id = %s AND id > %s LIMIT 1"


class Line(NamedTuple):
    id: int
    player: int
    name: str
    phrase: str
    text: str
    emote: str
    to_seat: int | None


def say(
    state: TableState, user_id: int, phrase: Phrase | None, text: str, command_id: str = ""
) -> None:
    if state.terms.spectators_speak and user_id in state.hosting.spectators:
        _check_voice(user_id)
    else:
        _speakers_seat(state, user_id)
    if phrase is None and not state.terms.allows_company:
        raise Refused(TableReason.NO_FREE_CHAT)
    text = "" if phrase else tidy_name(text)[:MAX_LINE_LENGTH]
    if phrase or text:
        _add(ChatLine(user_id=user_id, phrase=phrase or "", text=text), state, command_id)


def send_emote(
    state: TableState, user_id: int, emote: EmoteName, to: Seat, command_id: str = ""
) -> None:
    seat = _speakers_seat(state, user_id)
    if to == seat or to not in staying(state):
        raise Refused(TableReason.NOBODY_THERE)
    if to == partner_of(seat) and not state.terms.allows_emotes_to_partner:
        raise Refused(TableReason.NOT_TO_PARTNER)
    _add(ChatLine(user_id=user_id, emote=emote, to_seat=to), state, command_id)


def _speakers_seat(state: TableState, user_id: int) -> Seat:
    if (seat := state.seat_of(user_id)) is None:
        raise Refused(TableReason.NOT_SEATED)
    if state.draws_seats:
        # A line carries its speaker's name.
        raise Refused(TableReason.NOT_NOW)
    _check_voice(user_id)
    return seat


def _check_voice(user_id: int) -> None:
    if sanction_on(user_id, *Sanction.Kind):
        raise Refused(TableReason.MUTED)


@transaction.atomic
def _add(line: ChatLine, state: TableState, command_id: str) -> None:
    # This lock keeps the table's lines in order, and the poll notices the new rev.
    raise_roster_rev(state.id)
    earlier = ChatLine.objects.filter(table_id=state.id, user_id=line.user_id)
    if command_id and earlier.filter(command_id=command_id).exists():
        return
    if earlier.filter(at__gt=timezone.now() - LINES_WINDOW).count() >= LINES_AT_ONCE:
        raise Refused(TableReason.TOO_CHATTY)
    line.table_id, line.command_id = state.id, command_id
    line.save()


def lines_after(table_id: int, line_id: int) -> list[Line]:
    """Return the latest lines. Emotes, however many, push no words out of them."""
    if not rows_of(_ANY_AFTER, table_id, line_id):
        return []
    newer = ChatLine.objects.filter(table_id=table_id, pk__gt=line_id).order_by("-pk")
    rows = newer.values_list(
        "pk", "user", "user__nickname", "user__username", "phrase", "text", "emote", "to_seat"
    )
    latest = list(rows[:LINES_RECALLED])
    if len(latest) == LINES_RECALLED:
        latest += rows.filter(emote="")[:LINES_RECALLED]
    return sorted(
        {
            Line(pk, player, nickname or username, phrase, text, emote, to_seat)
            for pk, player, nickname, username, phrase, text, emote, to_seat in latest
        }
    )


def report(state: TableState, reporter: int, player: int, reason: str, note: str) -> None:
    """Report someone who sits here, was dealt into the latest round, or has spoken here."""
    theirs = ChatLine.objects.filter(table_id=state.id, user_id=player).order_by("-pk")
    said = [*theirs.filter(emote="")[:10], *theirs.exclude(emote="")[:10]]
    has_played = RoundPlayer.objects.filter(round_id=state.round_id or 0, user_id=player).exists()
    is_seen = state.seat_of(player) is not None and not state.draws_seats
    is_known = is_seen or has_played or bool(said)
    if state.seat_of(reporter) is None or player == reporter or not is_known:
        raise Refused(TableReason.NOT_SEATED)
    filed = {"reporter_id": reporter, "player_id": player, "reason": reason, "note": note}
    filed |= {"table_id": state.id, "round_id": state.round_id}
    with named_lock(f"report:{reporter}"):
        if Report.objects.filter(**filed, at__gt=timezone.now() - REPEATS_WITHIN).exists():
            return
        today = Report.objects.filter(
            reporter_id=reporter, at__gt=timezone.now() - timedelta(days=1)
        )
        if today.count() >= REPORTS_A_DAY:
            raise Refused(TableReason.TOO_CHATTY)
        lines = "\n".join(str(line) for line in sorted(said, key=attrgetter("pk")))
        Report.objects.create(**filed, said=lines)


def forget_old_chat() -> None:
    ChatLine.objects.filter(at__lt=timezone.now() - MEMORY).delete()
