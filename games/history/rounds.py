"""A round's page: its result, and the arithmetic of its rating and coins."""

from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.access import user_of
from accounts.models import User
from economy.stakes import MAX_MULTIPLIER, freeze_coins
from games.history.words import describe_outcome, describe_trump, seat_name
from games.rules.seats import SEATS, side_of
from games.series.access import Access, access_to
from games.series.models import Escape, Round
from games.series.worth import Worth, kitty_bonus, worth_of
from games.tables.access import table_of
from games.tables.models import Room
from games.tables.summary import describe_terms


class SeatRow(NamedTuple):
    name: str
    user: User | None
    is_banker: bool
    is_win: bool | None
    gain: Worth


@require_safe
@never_cache
def round_page(request: HttpRequest, round_id: int) -> HttpResponse:
    rounds = Round.objects.select_related("series").prefetch_related("players__user")
    round_ = get_object_or_404(rounds, pk=round_id)
    if (access := access_to(round_, user_of(request))) is Access.NONE:
        raise Http404
    terms, score = round_.series.terms, round_.score
    context = {
        "round": round_,
        "is_live": access is Access.STAKES,
        "room": Room.objects.filter(pk=terms.room_id or 0).first(),
        "terms": describe_terms(terms),
        "stakes": terms,
        "freeze": freeze_coins(terms.stake),
        "seats": seat_rows(round_),
        "escape": Escape.objects.filter(round=round_).select_related("user").first(),
        "my_table": table_of(request.user.pk),
    }
    if score:
        bonus = kitty_bonus(terms, score)
        context |= {
            "score": score,
            "outcome": describe_outcome(score.outcome),
            "trump": describe_trump(round_),
            "worth": worth_of(terms, round_.k, score),
            "bonus": bonus,
            "cap": MAX_MULTIPLIER if round_.k * bonus > MAX_MULTIPLIER else None,
        }
    return render(request, "history/round.html", context)


def seat_rows(round_: Round) -> list[SeatRow]:
    """Partners together. A bot has no rating, and its coins are the house's."""
    players = {player.seat: player for player in round_.players.all()}
    score = round_.score
    coins = worth_of(round_.series.terms, round_.k, score).coins if score else 0

    def row(seat: int) -> SeatRow:
        player = players.get(seat)
        user = player.user if player else None
        is_win = side_of(seat) == score.winners if score else None
        gain = (
            Worth(player.rating, player.coins) if player else Worth(0, coins if is_win else -coins)
        )
        return SeatRow(seat_name(seat, user), user, seat == round_.banker, is_win, gain)

    return [row(seat) for seat in sorted(SEATS, key=side_of)]
