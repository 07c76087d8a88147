from django.contrib import messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import with_registered_user
from accounts.models import User
from common.paging import before_in, page_of
from common.spreadsheets import csv_response
from economy.ledger import wallet_of
from economy.services import grants
from economy.statement import Statement
from economy.wallet_page import days_of, without_split_round

TRANSFERS_A_PAGE = 120


@require_safe
@never_cache
@with_registered_user
def wallet(request: HttpRequest, user: User) -> HttpResponse:
    statement = Statement(user.pk)
    latest = statement.latest(TRANSFERS_A_PAGE + 1, before_in(request))
    page = without_split_round(page_of(request, latest, TRANSFERS_A_PAGE))
    context = {
        "page": page,
        "days": days_of(statement, page.rows),
        "grants": grants.current_grants(),
        "offers": grants.offers_to(user.pk, wallet_of(user.pk)),
        "next_day": grants.next_day(),
    }
    return render(request, "economy/wallet.html", context)


@require_safe
@never_cache
@with_registered_user
def statement_csv(request: HttpRequest, user: User) -> StreamingHttpResponse:
    statement = Statement(user.pk)
    rows = (
        (line.at, line.words, line.round_id, *line.change, *line.after, line.reason)
        for line in statement.lines(statement.transfers.iterator())
    )
    heading = [
        _("Time"),
        _("Cause"),
        _("Round"),
        _("Change in available"),
        _("Change in frozen"),
        _("Available"),
        _("Frozen"),
        _("Reason"),
    ]
    return csv_response("shengji-statement", heading, rows)


@require_POST
@with_registered_user
def claim(request: HttpRequest, user: User) -> HttpResponse:
    is_relief = request.POST.get("grant") == "relief"
    if coins := grants.claim_relief(user.pk) if is_relief else grants.claim_daily(user.pk):
        messages.success(request, _("%(coins)s coins are yours.") % {"coins": f"{coins:,}"})
    elif grants.current_grants().set_by_id == user.pk:
        messages.error(
            request, _("You raised the grants, so another member of staff must agree first.")
        )
    elif is_relief:
        messages.error(request, _("No relief is due to you now."))
    else:
        messages.info(request, _("You have had today's bonus."))
    return redirect("lobby" if request.POST.get("from") == "lobby" else "wallet")
