"""The rounds that a player has played, each as a line of their history."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from games.history.wording import describe_place, seat_name
from games.rules.seats import SEATS, partner_of
from games.series.access import is_open
from games.series.models import RoundPlayer
from games.series.payoff import Ending, Payoff
from games.series.reversals import reversed_for
from games.tables.models import Room


class Row(NamedTuple):
    round_id: int
    at: datetime
    room: str
    decks: int
    partner: str
    role: str
    points: int | None
    result: str
    rating: int
    coins: int


def played_by(player: User, viewer: User | None) -> QuerySet[RoundPlayer]:
    return every_round_of(player).filter(is_open(viewer, "round__"))


def every_round_of(player: User) -> QuerySet[RoundPlayer]:
    """Return the player's rounds, open or not, with all that `history_rows` reads."""
    others = RoundPlayer.objects.filter(round=OuterRef("round")).exclude(user=player)
    played = RoundPlayer.objects.filter(user=player).annotate(is_alone=~Exists(others))
    return played.select_related("round__series", "round__escape__user", "partner")


def history_rows(played: Iterable[RoundPlayer]) -> Iterator[Row]:
    rooms = Room.objects.in_bulk()
    for each in played:
        round_, score, gain = each.round, each.round.score, _gain_of(each)
        series = round_.series
        is_defender = score and score.is_defender(each.seat)
        yield Row(
            round_.pk,
            round_.started_at,
            describe_place(series, rooms.get(series.room_id), vars(each)["is_alone"]),
            series.decks,
            seat_name(partner_of(each.seat), each.partner) if series.seats == len(SEATS) else "",
            "" if score is None else _("Defending") if is_defender else _("Attacking"),
            score.captured if score else None,
            _("%s, reversed by staff") % _result_of(each)
            if round_.reversed_at
            else _result_of(each),
            gain.rating,
            gain.coins,
        )


def _gain_of(played: RoundPlayer) -> Payoff:
    """All that the round did to the player: its result, leaving after it, and any reversal."""
    gain, escape = Payoff(played.rating, played.coins), getattr(played.round, "escape", None)
    if escape and escape.user_id == played.user_id and not escape.during_round:
        gain -= Payoff(escape.rating, escape.coins)
    return gain + reversed_for(played.round, played.user_id)


def _result_of(played: RoundPlayer) -> str:
    escape = getattr(played.round, "escape", None)
    has_escaped = escape is not None and escape.user_id == played.user_id
    if played.is_win is not None:
        result = _("Won") if played.is_win else _("Lost")
        if played.round.take_backs:
            result = _("%s, with a take-back") % result
        return _("%s, then escaped") % result if has_escaped else result
    if escape:
        return _("Escape") if has_escaped else _("%s escaped") % escape.user.display_name
    if played.round.score:
        return _("Left early")
    return _("Voided") if played.round.ending == Ending.VOID else _("Not played out")
