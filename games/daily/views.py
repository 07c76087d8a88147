"""The page of a day's deal, and the ways to its table."""

from datetime import date
from functools import partial

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import user_of
from accounts.services.club import site_today
from common.links import url_for_others
from economy.services.grants import next_day
from games.daily import services
from games.daily.calendar import month_of
from games.daily.models import Attempt, Deal
from games.daily.ranking import Standing, ranking_of, standing_of, streak_of
from games.series.access import could_spoil
from games.series.models import Round, Status
from games.tables.store.lookups import table_of
from games.tables.views.guards import play_allowed_required, seat_once


@require_safe
@never_cache
def day_page(request: HttpRequest, day: date | None = None) -> HttpResponse:
    today, user = site_today(), user_of(request)
    day = day or today
    deal = Deal.objects.filter(day=day, day__lte=today).first()
    if deal is None and day != today:
        raise Http404
    attempts = Attempt.objects.filter(deal=day, user=user.pk if user else 0)
    status = attempts.values_list("round__status", flat=True).first()
    standing, streak = deal and standing_of(deal, user), streak_of(user) if user else 0
    context = {
        "day": day,
        "is_today": day == today,
        "ends_at": next_day(),
        "deal": deal,
        "table": status == Status.LIVE and table_of(request.user.pk),
        "is_begun": status is not None,
        "standing": standing,
        "streak": streak,
        "line": standing and _line_to_share(request, day, standing, streak if day == today else 0),
        "ranking": ranking_of(day, user),
        "month": month_of(day, user),
    }
    return render(request, "daily/day.html", context)


def _line_to_share(request: HttpRequest, day: date, standing: Standing, streak: int) -> str:
    """It names no card, no side and no score, and does not say who won."""
    parts = [_("Shengji daily deal %s") % day.isoformat()]
    if standing.is_listed:
        parts.append(
            _("no. %(rank)d of %(size)d") % {"rank": standing.place.rank, "size": standing.size}
        )
    if (gain := standing.place.gain_on_master) is not None:
        words = _("%d ahead of Master") if gain > 0 else _("%d behind Master")
        parts.append(words % abs(gain) if gain else _("level with Master"))
    if streak > 1:
        parts.append(ngettext("%d day in a row", "%d days in a row", streak) % streak)
    return f"{' · '.join(parts)} {url_for_others(request, reverse('daily'))}"


@require_POST
@play_allowed_required
def play(request: HttpRequest) -> HttpResponse:
    deal = services.todays_deal()
    if not could_spoil(deal.day, user_of(request)):
        messages.info(request, _("You have played today's deal. There is a new one tomorrow."))
        return redirect("daily")
    return seat_once(request, partial(services.seat_for_rank, deal), deal.terms(is_ranked=True))


@require_POST
@play_allowed_required
def practise(request: HttpRequest, day: date) -> HttpResponse:
    deal = get_object_or_404(Deal, day=day, day__lte=site_today())
    if could_spoil(day, user_of(request)):
        return redirect(deal)
    return seat_once(
        request, partial(services.seat_for_practice, deal), deal.terms(is_ranked=False)
    )


@require_safe
@never_cache
def afterword(request: HttpRequest, day: date, round_id: int) -> HttpResponse:
    """Render the rank and the comparison with `master`, for the table's result."""
    mine = Round.objects.filter(day=day, players__user=request.user.pk or 0)
    deal, user = get_object_or_404(Deal, day=day), user_of(request)
    if (score := get_object_or_404(mine, pk=round_id).score) is None:
        raise Http404
    standing = standing_of(deal, user)
    is_the_ranked_round = standing is not None and standing.place.round_id == round_id
    context = {
        "gain": deal.gain_on_master(score.captured),
        "standing": standing if is_the_ranked_round else None,
    }
    return render(request, "daily/standing.html", context)
