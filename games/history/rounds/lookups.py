"""The round that a request names, if it is open to the one who asks."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from accounts.access import user_of
from accounts.models import User
from common.links import url_safe_start
from games.history.rounds.round_history import RoundHistory
from games.series.access import Access, access_to
from games.series.models import Round
from games.tables.store.log import UnreadableLog


def find_round(request: HttpRequest, round_id: int) -> tuple[Round, Access]:
    rounds = Round.objects.select_related("series").prefetch_related("players__user")
    round_ = get_object_or_404(rounds, pk=round_id)
    access = access_of(request, round_)
    if access is Access.NONE:
        raise Http404
    return round_, access


def find_finished_round(request: HttpRequest, round_id: int) -> Round:
    round_, access = find_round(request, round_id)
    if access is Access.STAKES:
        raise Http404
    return round_


def find_round_history(round_: Round) -> RoundHistory:
    try:
        return RoundHistory(round_)
    except UnreadableLog:
        raise Http404 from None


def share_query(request: HttpRequest, round_: Round) -> str:
    """Return the query that opens a private round to anyone.

    Staff who only oversee the round get none.
    """
    if round_.series.is_public or access_of(request, round_) is not Access.WHOLE:
        return ""
    return f"?key={round_.share_key}"


def access_of(request: HttpRequest, round_: Round) -> Access:
    return access_to(round_, user_of(request), url_safe_start(request.GET.get("key", "")))


def find_player(request: HttpRequest, user_id: int) -> User:
    """Return the player whose page is asked for. A guest's pages are open only to that guest."""
    player = get_object_or_404(User, pk=user_id, erased_at=None)
    if player.is_guest and player != request.user:
        raise Http404
    return player
