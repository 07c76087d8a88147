"""The ledger, which staff can search and never edit."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.causes import round_cause, round_of
from accounts.models import User
from accounts.names.spelling import name_key
from economy.models import Account, Transfer
from economy.statement import KIND_WORDS
from games.series.access import rounds_open_to_staff
from shengji.console.actions.play.reversals import ReverseRound
from shengji.console.formatting import (
    Section,
    link,
    number_in,
    player_link,
    round_link,
    url_of,
    when,
)
from shengji.console.models import StaffAction
from shengji.console.views.base import ReadOnlyAdmin, available_actions

_ENDS = ("batch", "source__user", "target__user")


class KindFilter(admin.SimpleListFilter):
    title, parameter_name = _("Cause"), "kind"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [(kind, KIND_WORDS[kind]) for kind in Transfer.Kind.values]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(kind=self.value()) if self.value() in KIND_WORDS else queryset


class LedgerAdmin(ReadOnlyAdmin):
    list_display = ("cause", "at", "round", "paid_from", "paid_to", "amount")
    list_filter = (KindFilter,)
    search_help_text = _(
        "A player's whole name, a round's number, or a key such as round:42:settle."
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Transfer]:
        return Transfer.objects.select_related(*_ENDS)

    def matching(self, text: str) -> Q:
        accounts = list(Account.objects.filter(user__name_key=name_key(text)))
        keys = Q(batch__key__in=[text, *ledger_keys_of(number_in(text))])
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
        action = StaffAction.objects.filter(
            token=subject.batch.key.rpartition(":adjust:")[2]
        ).first()
        reason = (
            [(_("Reason"), action.reason), (_("Staff"), player_link(action.staff))]
            if action
            else []
        )
        return [*facts, (_("Key"), subject.batch.key), *reason]

    def sections(self, request: HttpRequest, subject: Transfer) -> list[Section]:
        return [transfers_section(_("Posted together"), [subject.batch.key])]

    def links(self, request: HttpRequest, subject: Transfer) -> list[tuple[Any, str]]:
        round_ = rounds_open_to_staff().filter(pk=round_of(subject.batch.key) or 0).first()
        return available_actions(request, [ReverseRound], round_) if round_ else []


def ledger_keys_of(round_id: int) -> list[str]:
    return [round_cause(round_id, step) for step in ("freeze", "settle", "reverse")]


def _account(account: Account) -> Any:
    if account.user is None:
        return _("The house") if account.kind == Account.Kind.HOUSE else _("The mint")
    name = account.user.display_name
    is_frozen = account.kind == Account.Kind.FROZEN
    return link(url_of(User, account.user_id), _("%s, frozen") % name if is_frozen else name)


def transfers_section(title: Any, keys: list[str]) -> Section:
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
