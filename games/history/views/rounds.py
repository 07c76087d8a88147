"""A round's page: its cards, its result, and the arithmetic of its rating and coins."""

from contextlib import suppress
from operator import attrgetter

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.access import user_of
from accounts.models import InboxMessage
from economy.stakes import MAX_MULTIPLIER, freeze_coins
from games.history.retries import comparison_of
from games.history.rounds.lookups import find_round, share_query
from games.history.rounds.round_history import RoundHistory
from games.history.rounds.seats import seat_rows
from games.history.wording import (
    describe_outcome,
    describe_place,
    describe_trump,
    seat_names,
)
from games.rules.cards import format_cards
from games.rules.events import Played
from games.rules.state import Phase, Trick
from games.rules.views import CallFate, spectators_view
from games.series.access import Access, open_series
from games.series.models import Escape, Status
from games.series.payoff import kitty_bonus, payoff_of
from games.tables.house_rules import describe_rules
from games.tables.models import Room
from games.tables.store.log import UnreadableLog
from games.tables.wording import describe_terms


@require_safe
@never_cache
def round_page(request: HttpRequest, round_id: int) -> HttpResponse:
    round_, access = find_round(request, round_id)
    terms, score = round_.series.terms, round_.score
    room = Room.objects.filter(pk=terms.room_id or 0).first()
    context = {
        "round": round_,
        "is_live": round_.status == Status.LIVE,
        "where": describe_place(round_.series, room, is_alone=len(round_.players.all()) == 1),
        "term_labels": describe_terms(terms),
        "terms": terms,
        "freeze": freeze_coins(terms.stake),
        "seats": seat_rows(round_),
        "escape": Escape.objects.filter(round=round_).select_related("user").first(),
        "has_series": open_series(user_of(request)).filter(pk=round_.series_id).exists(),
        "explanations": InboxMessage.objects.filter(
            user=request.user.pk or 0, url=round_.get_absolute_url()
        ).order_by("pk"),
    }
    if access is not Access.STAKES:
        context |= {
            "share": share_query(request, round_),
            "house_rules": describe_rules(terms),
            **(comparison_of(round_, user_of(request)) or {}),
        }
        # A damaged log has no cards to show, but the round's coins must still be traced.
        with suppress(UnreadableLog):
            history = RoundHistory(round_)
            context |= {**_cards(history), "seats": seat_rows(round_, history.last.points)}
    if score:
        bonus = kitty_bonus(terms, score)
        context |= {
            "score": score,
            "outcome": describe_outcome(score.outcome),
            "trump": describe_trump(round_),
            "worth": payoff_of(terms, round_.k, score),
            "bonus": bonus,
            "cap": MAX_MULTIPLIER if round_.k * bonus > MAX_MULTIPLIER else None,
        }
    return render(request, "history/round.html", context)


def _cards(history: RoundHistory) -> dict[str, object]:
    state, names = history.last, seat_names(history.round)
    return {
        "names": names,
        "proof": history.proof(),
        "declarations": [
            (names[each.seat], format_cards(each.cards)) for each in state.declarations
        ],
        "exchanges": [(names[each.seat], format_cards(each.cards)) for each in state.exchanges],
        "turned": state.turned,
        "dealt_kitty": format_cards(state.order.sorted(history.steps[0].kitty)),
        "calls": [
            (each.card, each.copy, _describe_fate(each, names))
            for each in spectators_view(state).call_fates
        ],
        "buried": format_cards(state.kitty)
        if state.phase not in (Phase.DEALING, Phase.BURYING)
        else "",
        "tricks": [
            {
                "step": history.step_after(number),
                "plays": [
                    _play(trick, play) for play in sorted(trick.plays, key=attrgetter("seat"))
                ],
                "points": trick.points,
                "is_captured": trick.winner not in state.side,
            }
            for number, trick in enumerate(state.tricks, 1)
        ],
    }


def _describe_fate(fate: CallFate, names: list[str]) -> str:
    if fate.seat is None:
        return _("Never played")
    return (_("Lost: %s played it") if fate.lost else _("%s joined")) % names[fate.seat]


def _play(trick: Trick, play: Played) -> tuple[str, str, bool]:
    is_winner = play.seat == trick.winner
    labels = []
    if play is trick.plays[0]:
        labels.append(_("Throw failed") if play.attempt else _("Lead"))
    if is_winner:
        labels.append(_("Wins"))
    return format_cards(play.cards), " · ".join(labels), is_winner
