"""What the pages ask while someone waits in a room: for company, to move to it, and to stop."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import user_of
from accounts.models import Mark
from games.rules.refusals import Refused
from games.tables import seating, services
from games.tables.clock import now_ms
from games.tables.engine.forecast import next_deal_in_ms
from games.tables.engine.state import Stage, TableState
from games.tables.lobby.finding import better_table, why_kept_apart
from games.tables.lobby.quick_match import move_to_people
from games.tables.models import Room
from games.tables.store.lookups import table_of
from games.tables.views.guards import play_allowed_required


@require_safe
@never_cache
def company(request: HttpRequest, room_id: int) -> HttpResponse:
    """Say whether the visitor would find people at another table, or is kept from some."""
    room, user = get_object_or_404(Room, pk=room_id), user_of(request)
    table = user and table_of(user.pk)
    if not (user and table and table.room_id == room.pk):
        return JsonResponse({"offer": "", "kept_apart": ""})
    try:
        better = better_table(services.load(table.pk), user)
    except Refused:
        raise Http404 from None
    return JsonResponse(
        {
            "offer": _describe_offer(better) if better else "",
            "kept_apart": "" if better else _describe_kept_apart(why_kept_apart(room, user.pk)),
        }
    )


def _describe_offer(state: TableState) -> str:
    count = len(state.everyone)
    if state.stage is Stage.GATHERING:
        return (
            ngettext(
                "%d person is waiting at another table here.",
                "%d people are waiting at another table here.",
                count,
            )
            % count
        )
    minutes = max(1, round(next_deal_in_ms(state, now_ms()) / 60_000))
    return ngettext(
        "%(count)d person is at another table here, with the next deal in about %(minutes)d min.",
        "%(count)d people are at another table here, with the next deal in about %(minutes)d min.",
        count,
    ) % {"count": count, "minutes": minutes}


def _describe_kept_apart(kind: str) -> str:
    if kind == Mark.Kind.BROWSER:
        return _(
            "Someone in this room has used the same browser as you. With rating or coins at "
            "stake you are kept apart, but you can play together at a private table."
        )
    if kind == Mark.Kind.ADDRESS:
        return _(
            "Someone in this room is on the same network as you. With rating or coins at "
            "stake you are kept apart, but you can play together at a private table."
        )
    return ""


@require_POST
@play_allowed_required
def move(request: HttpRequest, room_id: int) -> HttpResponse:
    """Accept the offer of another table. If it no longer stands, lead back to the same one."""
    room, user = get_object_or_404(Room, pk=room_id), user_of(request)
    if user is None:
        return redirect("lobby")
    with seating.locked_seat(user.pk):
        move_to_people(room.pk, user)
    return redirect(table_of(user.pk) or "lobby")


@require_POST
def stop_waiting(request: HttpRequest) -> HttpResponse:
    if (user := user_of(request)) is None:
        return redirect("lobby")
    seating.stop_waiting(user.pk)
    return redirect(table_of(user.pk) or "lobby")
