"""A player's public page."""

from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts.access import user_of
from accounts.models import Title, User
from accounts.ratings import rating_of, title_at
from economy.ledger import wallet_of
from games.series.access import Access, access_to
from games.series.models import RoundPlayer, Status

ROWS_A_PAGE = 20


@require_safe
def profile(request: HttpRequest, user_id: int) -> HttpResponse:
    player = get_object_or_404(User, pk=user_id, erased_at=None)
    if player.is_guest and player != request.user:
        raise Http404
    rating, titles = rating_of(player.pk), list(Title.objects.all())
    title = title_at(titles, rating)
    played = RoundPlayer.objects.filter(user=player).exclude(round__status=Status.LIVE)
    latest = played.select_related("round__series").prefetch_related("round__players")
    changes = player.rating_changes.order_by("-pk")
    context = {
        "player": player,
        "rating": rating,
        "title": title,
        "next_title": next((t for t in titles if t != title and t.from_rating > rating), None),
        "coins": wallet_of(player.pk).total,
        "rounds": [
            each
            for each in latest.order_by("-round_id")[:ROWS_A_PAGE]
            if access_to(each.round, user_of(request)) is Access.WHOLE
        ],
        "page": Paginator(changes, ROWS_A_PAGE).get_page(request.GET.get("page")),
        **played.aggregate(played=Count("is_win"), won=Count("pk", filter=Q(is_win=True))),
    }
    return render(request, "history/profile.html", context)
