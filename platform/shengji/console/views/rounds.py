"""The ledger and the finished rounds, to search and never to edit."""

from contextlib import suppress
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.causes import round_cause, round_of
from accounts.models import User
from accounts.names.spelling import name_key
from economy.models import Account, Transfer
from economy.statement import KIND_WORDS
from games.history.views.rounds import seat_rows
from games.history.wording import describe_ending
from games.series.access import rounds_open_to_staff
from games.series.models import Round, RoundPlayer
from games.tables.models import Bookmark, Table
from games.tables.store import log
from games.tables.wording import describe_terms
from shengji.console.actions.games import Reverse, ReversePenalty
from shengji.console.formatting import (
    NOTHING,
    Section,
    link,
    may_view,
    number_in,
    player_link,
    player_links,
    url_of,
    when,
)
from shengji.console.models import StaffAction
from shengji.console.views.base import Records, offered
from shengji.console.views.players import round_link
from shengji.console.views.round_log import log_of

_ENDS = ("batch", "source__user", "target__user")


class KindFilter(admin.SimpleListFilter):
    title, parameter_name = _("Cause"), "kind"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [(kind, KIND_WORDS[kind]) for kind in Transfer.Kind.values]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(kind=self.value()) if self.value() in KIND_WORDS else queryset


class LedgerAdmin(Records):
    list_display = ("cause", "at", "round", "paid_from", "paid_to", "amount")
    list_filter = (KindFilter,)
    search_help_text = _(
        "A player's whole name, a round's number, or a key such as round:42:settle."
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Transfer]:
        return Transfer.objects.select_related(*_ENDS)

    def matching(self, text: str) -> Q:
        accounts = list(Account.objects.filter(user__name_key=name_key(text)))
        keys = Q(batch__key__in=[text, *_keys_of(number_in(text))])
        return Q(source__in=accounts) | Q(target__in=accounts) if accounts else keys

    @admin.display(description=_("Cause"))
    def cause(self, transfer: Transfer) -> Any:
        return KIND_WORDS[transfer.kind]

    @admin.display(description=_("Time"))
    def at(self, transfer: Transfer) -> str:
        return when(transfer.batch.at)

    @admin.display(description=_("Round"))
    def round(self, transfer: Transfer) -> str:
        return round_link(round_of(transfer.batch.key))

    @admin.display(description=_("Paid from"))
    def paid_from(self, transfer: Transfer) -> Any:
        return _account(transfer.source)

    @admin.display(description=_("Paid to"))
    def paid_to(self, transfer: Transfer) -> Any:
        return _account(transfer.target)

    @admin.display(description=_("Coins"))
    def amount(self, transfer: Transfer) -> str:
        return f"{transfer.coins:,}"

    def facts(self, request: HttpRequest, subject: Transfer) -> list[tuple[Any, Any]]:
        facts = self.columns(subject, *self.list_display)
        deed = StaffAction.objects.filter(token=subject.batch.key.rpartition(":adjust:")[2]).first()
        reason = [(_("Reason"), deed.reason), (_("Staff"), player_link(deed.staff))] if deed else []
        return [*facts, (_("Key"), subject.batch.key), *reason]

    def sections(self, request: HttpRequest, subject: Transfer) -> list[Section]:
        return [_transfers(_("Posted together"), [subject.batch.key])]

    def links(self, request: HttpRequest, subject: Transfer) -> list[tuple[Any, str]]:
        round_ = rounds_open_to_staff().filter(pk=round_of(subject.batch.key) or 0).first()
        return offered(request, [Reverse], round_) if round_ else []


class RoundAdmin(Records):
    deeds = (Reverse, ReversePenalty)
    list_display = ("name", "at", "people", "result")
    search_help_text = _("A player's whole name, a round's number, or a table code.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Round]:
        return rounds_open_to_staff().select_related("series").prefetch_related("players__user")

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
        """A freeze links to its round while that is still closed, to staff as to everyone."""
        try:
            return super().page(request, pk)
        except Http404:
            if (mark := Bookmark.objects.filter(round=number_in(str(pk))).first()) is None:
                raise
        context = {
            "title": _("Round #%(id)s") % {"id": pk},
            "opts": self.opts,
            "facts": [(_("Status"), _("Closed until it has been played out, at every table."))],
            "links": [(_("Table"), url_of(Table, mark.table_id))] * may_view(request, Table),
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
            sections.append(_transfers(_("Transfers"), _keys_of(subject.pk)))
        with suppress(log.Unreadable):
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


def _keys_of(round_id: int) -> list[str]:
    return [round_cause(round_id, step) for step in ("freeze", "settle", "reverse")]


def _account(account: Account) -> Any:
    if account.user is None:
        return _("The house") if account.kind == Account.Kind.HOUSE else _("The mint")
    name = account.user.display_name
    is_frozen = account.kind == Account.Kind.FROZEN
    return link(url_of(User, account.user_id), _("%s, frozen") % name if is_frozen else name)


def _transfers(title: Any, keys: list[str]) -> Section:
    rows = [
        (
            link(url_of(Transfer, each.pk), KIND_WORDS[each.kind]),
            _account(each.source),
            _account(each.target),
            f"{each.coins:,}",
        )
        for each in Transfer.objects.filter(batch__key__in=keys)
        .select_related(*_ENDS)
        .order_by("pk")
    ]
    return Section(title, (_("Cause"), _("Paid from"), _("Paid to"), _("Coins")), rows)
