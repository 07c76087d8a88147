"""A round to step through, and its record to download."""

from typing import Any

import msgspec
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import user_of
from accounts.models import User
from games.bots import master
from games.history.reviews import TooManyReviews, ask_for_review, has_failed
from games.history.rounds.lookups import (
    access_of,
    find_finished_round,
    find_round_history,
    share_query,
)
from games.history.wording import describe_ending
from games.rules.cards import format_cards
from games.rules.results.series import rank_of
from games.rules.seats import Seat
from games.rules.state import Round as RoundState
from games.rules.views import spectators_view, view_of
from games.series.access import Access
from games.series.terms import Terms
from games.tables.wire.round_view import RoundViews, by_suit
from games.tables.wire.table_view import OccupantView, bot_view
from games.tables.wording import BOT_NAMES


@require_safe
@never_cache
def replay(request: HttpRequest, round_id: int) -> HttpResponse:
    round_ = find_finished_round(request, round_id)
    history, viewer = find_round_history(round_), user_of(request)
    players = {player.seat: player.user for player in round_.players.all()}
    terms = history.began.terms
    seats = terms.variant.every_seat
    script = {
        "decks": terms.decks,
        **({} if terms.is_standard else {"variant": terms.variant}),
        "seat": next((seat for seat, user in players.items() if user == viewer), 0),
        "seats": [_occupant(players.get(seat), terms, seat) for seat in seats],
        "series": {
            "plan": terms.plan,
            "number": round_.number,
            "levels": [rank_of(level) for level in history.began.progress.levels],
        },
        "frames": [frame_of(state) for state in history.steps],
        "ending": describe_ending(round_),
        "reviews": dict(
            round_.reviews.filter(remarks__isnull=False).values_list("seat", "remarks")
        ),
    }
    context = {
        "round": round_,
        "script": msgspec.to_builtins(script),
        "proof": history.proof(),
        "share": share_query(request, round_),
        "may_try": access_of(request, round_) is Access.WHOLE,
        "bot_names": BOT_NAMES,
    }
    return render(request, "history/replay.html", context)


def _occupant(user: User | None, terms: Terms, seat: Seat) -> OccupantView:
    if user is None:
        return bot_view(terms, seat)
    return OccupantView(name=user.display_name, avatar=user.avatar)


def frame_of(state: RoundState) -> dict[str, Any]:
    hands = (view_of(state, seat, state.deal_size).hand for seat in state.variant.every_seat)
    return {
        "round": RoundViews(spectators_view(state)).public,
        "hands": [by_suit(state.order, hand) for hand in hands],
        "kitty": format_cards(state.order.sorted(state.kitty)),
        "burier": None if state.banker is None else state.burier,
    }


@require_safe
@never_cache
def record(request: HttpRequest, round_id: int) -> HttpResponse:
    return HttpResponse(
        find_round_history(find_finished_round(request, round_id)).record(),
        content_type="text/plain; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="shengji-round-{round_id}.txt"'},
    )


@require_POST
def review(request: HttpRequest, round_id: int, seat: int) -> HttpResponse:
    """Asks the coach, or sees how far it has got: `remarks` is null until it is done."""
    round_, user = find_finished_round(request, round_id), user_of(request)
    if seat not in range(round_.series.seats):
        raise Http404
    if not round_.series.terms.is_standard:
        return JsonResponse({"error": _("The coach reviews only rounds of four seats.")})
    if not master.IS_AVAILABLE:
        return JsonResponse({"error": _("The coach is not available on this site.")})
    if user:
        try:
            found = ask_for_review(round_, seat, user)
        except TooManyReviews:
            error = _("You have asked for many reviews. Try in an hour.")
            return JsonResponse({"error": error}, status=429)
    elif (found := round_.reviews.filter(seat=seat).first()) is None:
        return JsonResponse({"error": _("Sign in, or play a round, to ask the coach.")}, status=403)
    if found and has_failed(found):
        return JsonResponse({"error": _("The coach could not review this round.")})
    return JsonResponse({"remarks": found.remarks if found else None})
