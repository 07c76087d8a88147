"""Telling a player, on whatever page they are, what a tournament wants of them."""

from functools import cache
from typing import NamedTuple

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.access import registered_user_of
from accounts.models import User
from games.tables.access import table_of
from games.tables.state import Stage
from games.tournaments.models import CHECK_IN, Competitor, Match, Status, Tournament


class Summons(NamedTuple):
    tournament: Tournament
    words: str = ""
    """Empty while the player has only to wait."""
    table_url: str = ""


def summons_for(user: User) -> list[Summons]:
    is_asked = Q(has_accepted_pair=False, pair__isnull=False)
    mine = user.competitions.filter(
        Q(tournament__starts_at__lte=timezone.now() + 2 * CHECK_IN) | is_asked,
        tournament__status__in=(Status.ENTERING, Status.RUNNING),
    )
    return [_summons(each) for each in mine.select_related("tournament")[:5]]


def _summons(me: Competitor) -> Summons:
    tournament = me.tournament
    if not me.is_checked_in:
        if tournament.is_checking_in or me.replaces_id:
            return Summons(tournament, _("Check in now to play."))
        is_asked = me.pair_id and not me.has_accepted_pair
        return Summons(tournament, _("You have been named in a pair.") if is_asked else "")
    mine = Q(first=me.pair_id or 0) | Q(second=me.pair_id or 0)
    playing = Match.objects.filter(mine, is_decided=False).select_related("table").first()
    if playing is None or playing.table is None or playing.table.stage == Stage.SERIES_OVER:
        return Summons(tournament)
    if playing.table != table_of(me.user_id):
        return Summons(
            tournament, _("Your match is waiting. Leave your other table to take your seat.")
        )
    return Summons(tournament, _("Your match is on."), playing.table.get_absolute_url())


def my_summons(request: HttpRequest) -> dict[str, object]:
    """For every template, and read once."""
    read = cache(lambda: summons_for(user) if (user := registered_user_of(request)) else [])
    return {"summons": lambda: read()}


@require_safe
@never_cache
def summons(request: HttpRequest) -> HttpResponse:
    return render(request, "tournaments/parts/summons.html")
