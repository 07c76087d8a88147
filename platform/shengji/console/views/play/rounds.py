"""Finished rounds, which staff can search and reverse."""

from contextlib import suppress
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.access import user_of
from accounts.names.spelling import name_key
from economy.models import Transfer
from games.history.rounds.seats import seat_rows
from games.history.wording import describe_ending
from games.series.access import rounds_open_to_staff
from games.series.models import Round, RoundPlayer
from games.tables.models import Bookmark, Table
from games.tables.store import log
from games.tables.wording import describe_terms
from shengji.console.actions.play.reversals import ReversePenalty, ReverseRound
from shengji.console.formatting import (
    NOTHING,
    Section,
    may_view,
    number_in,
    player_link,
    player_links,
    url_of,
    when,
)
from shengji.console.views.base import ReadOnlyAdmin
from shengji.console.views.play.ledger import ledger_keys_of, transfers_section
from shengji.console.views.play.round_log import log_of


class RoundAdmin(ReadOnlyAdmin):
    staff_actions = (ReverseRound, ReversePenalty)
    list_display = ("name", "at", "people", "result")
    search_help_text = _("A player's whole name, a round's number, or a table code.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Round]:
        return (
            rounds_open_to_staff(user_of(request))
            .select_related("series")
            .prefetch_related("players__user")
        )

    def matching(self, text: str) -> Q:
        played = RoundPlayer.objects.filter(user__name_key=name_key(text)).values("round")
        at_table = Bookmark.objects.filter(table__code=text.upper()).values("round")
        return Q(pk__in=played.union(at_table)) | Q(pk=number_in(text))

    @admin.display(description=_("Round"))
    def name(self, round_: Round) -> str:
        return f"#{round_.pk}"

    @admin.display(description=_("Time"))
    def at(self, round_: Round) -> str:
        return when(round_.started_at)

    @admin.display(description=_("Players"))
    def people(self, round_: Round) -> str:
        return player_links(each.user for each in round_.players.all())

    @admin.display(description=_("Result"))
    def result(self, round_: Round) -> str:
        return describe_ending(round_)

    def page(self, request: HttpRequest, pk: int) -> HttpResponse:
        """Show a round, or say that it is still closed.

        The ledger links to rounds under way too.
        """
        try:
            return super().page(request, pk)
        except Http404:
            if (mark := Bookmark.objects.filter(round=number_in(str(pk))).first()) is None:
                raise
        until_played_out = _("Closed until it has been played out, at every table.")
        until_its_day_ends = _(
            "A daily deal's round is closed until it is over, and so is its day."
        )
        context = {
            "title": _("Round #%(id)s") % {"id": pk},
            "opts": self.opts,
            "facts": [(_("Status"), until_its_day_ends if mark.round.day else until_played_out)],
            "links": [(_("Table"), url_of(Table, mark.table_id))]
            if may_view(request, Table)
            else [],
        }
        return render(
            request, "console/record.html", self.admin_site.each_context(request) | context
        )

    def heading(self, subject: Round) -> str:
        return _("Round #%(id)s") % {"id": subject.pk}

    def facts(self, request: HttpRequest, subject: Round) -> list[tuple[Any, Any]]:
        terms = subject.series.terms
        return [
            (_("Time"), when(subject.started_at)),
            (_("Result"), describe_ending(subject)),
            (_("The game"), " · ".join(describe_terms(terms))),
            (_("Stake"), f"{terms.stake:,}"),
            (_("Multiplier (K)"), subject.k),
            (_("Reversed"), when(subject.reversed_at)),
            (_("Penalty for leaving"), _penalty(subject)),
        ]

    def links(self, request: HttpRequest, subject: Round) -> list[tuple[Any, str]]:
        return [(_("Replay"), replay_url(subject))]

    def sections(self, request: HttpRequest, subject: Round) -> list[Section]:
        seats = [
            (
                player_link(seat.user) if seat.user else seat.name,
                f"{seat.gain.rating:+,}",
                f"{seat.gain.coins:+,}",
            )
            for seat in seat_rows(subject)
        ]
        sections = [Section(_("Players"), (_("Player"), _("Rating"), _("Coins")), seats)]
        if may_view(request, Transfer):
            sections.append(transfers_section(_("Transfers"), ledger_keys_of(subject.pk)))
        with suppress(log.UnreadableLog):
            sections.append(log_of(subject))
        return sections


def _penalty(round_: Round) -> str:
    if (escape := getattr(round_, "escape", None)) is None:
        return NOTHING
    figures = f"{_('Rating')} −{escape.rating:,} · {_('Coins')} −{escape.coins:,}"
    if escape.reversed_at:
        figures += f" · {_('Reversed')}"
    return format_html("{}: {}", player_link(escape.user), figures)


def replay_url(round_: Round) -> str:
    return reverse("replay", args=[round_.pk])
