"""A series' page: its score sheet, and the levels round by round."""

from typing import Final, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.access import user_of
from common.paging import page_of
from games.history.charts import chart_of
from games.history.wording import describe_ending, describe_level, describe_place, seat_names
from games.rules.results.series import Open, series_winners
from games.series.access import open_rounds, open_series
from games.series.models import Round, RoundPlayer, Status
from games.series.payoff import Ending
from games.tables.house_rules import describe_rules
from games.tables.models import Room
from games.tables.resuming import seat_to_resume
from games.tables.wording import describe_terms

ROUNDS_A_PAGE: Final = 100


class SheetLine(NamedTuple):
    round: Round
    banker: str
    ending: str
    levels: list[str]


@require_safe
def series_page(request: HttpRequest, series_id: int) -> HttpResponse:
    viewer = user_of(request)
    series = get_object_or_404(open_series(viewer), pk=series_id)
    rounds = open_rounds(viewer).filter(series=series).select_related("series", "escape__user")
    page = page_of(request, rounds.prefetch_related("players__user"), ROUNDS_A_PAGE)
    shown, terms = page.rows[::-1], series.terms
    # A seat may have changed hands, as when a newcomer took a bot's.
    by_round = [seat_names(each) for each in shown]
    names = [" / ".join(dict.fromkeys(seat)) for seat in zip(*by_round, strict=True)]
    starts = [[] if page.next_before else [level] for level in terms.beginning.levels]
    levels = [
        [*start, *(each.levels[team] for each in shown if each.score)]
        for team, start in enumerate(starts)
    ]
    teams = [_joined(names[team :: len(starts)]) for team in range(len(starts))]
    room = Room.objects.filter(pk=series.room_id or 0).first()
    people = RoundPlayer.objects.filter(round__series=series).values("user")
    winners = series_winners(terms.plan, series.progress, terms.house)
    context = {
        "series": series,
        "where": describe_place(series, room, is_alone=people.distinct().count() == 1),
        "term_labels": describe_terms(terms),
        "house_rules": describe_rules(terms),
        "teams": teams,
        "winner": _joined([teams[each] for each in winners]),
        "is_reseated": series.ending == Ending.RESEATED,
        "is_cut_short": series.status == Status.ABANDONED and not isinstance(terms.plan, Open),
        "may_resume": viewer and seat_to_resume(series, viewer.pk) is not None,
        "resumed_as": open_series(viewer).filter(resumes=series).order_by("pk").last(),
        "resumes": series.resumes_id and open_series(viewer).filter(pk=series.resumes_id).first(),
        "page": page,
        "lines": [_line(each) for each in shown],
        "is_duplicate": terms.is_duplicate,
        "has_levels": terms.has_levels,
        "chart": terms.has_levels and chart_of(levels, describe_level),
    }
    return render(request, "history/series.html", context)


def _joined(names: list[str]) -> str:
    if len(names) < 2:
        return "".join(names)
    return _("%(one)s and %(other)s") % {"one": _(", ").join(names[:-1]), "other": names[-1]}


def _line(round_: Round) -> SheetLine:
    score = round_.score
    has_levels = score and round_.series.terms.has_levels
    return SheetLine(
        round_,
        seat_names(round_)[score.banker] if score else "",
        describe_ending(round_),
        [describe_level(level) for level in round_.levels if has_levels],
    )
