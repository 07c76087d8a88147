"""A player's page: all that is known of them, in one place."""

from collections import Counter, defaultdict
from typing import Any, Final

from allauth.mfa.utils import is_mfa_enabled
from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.causes import round_of
from accounts.models import Sanction, User
from accounts.services.ratings import rating_of
from economy.ledger import wallet_of
from economy.models import Transfer
from economy.statement import Statement
from games.history.rounds.player_rounds import every_round_of, history_rows
from games.series.access import rounds_open_to_staff
from games.series.models import Round, RoundPlayer
from games.tables.models import Report, Table
from games.tables.store.lookups import table_of
from shengji.console.actions.people.adjustments import AdjustCoins, AdjustRating
from shengji.console.actions.people.members import (
    MANAGE_MEMBERS,
    AdmitMember,
    EditNote,
    RemoveMember,
    Rename,
)
from shengji.console.actions.people.players import (
    DeleteAccount,
    PutOnLeaderboards,
    SetPassword,
    SetRoles,
    TakeOffLeaderboards,
)
from shengji.console.actions.people.sanctions import ImposeSanction
from shengji.console.actions.people.sign_in_links import MakeSignInLink
from shengji.console.formatting import (
    NOTHING,
    Section,
    link,
    may_view,
    player_link,
    round_link,
    url_of,
    when,
)
from shengji.console.roles import NAMES
from shengji.console.views.base import ROWS_SHOWN
from shengji.console.views.people.player_list import PlayerListAdmin

ROUNDS_COMPARED: Final = 1000
SAME_RESULT: Final = ((True, True), (False, False))


class PlayerAdmin(PlayerListAdmin):
    staff_actions = (
        AdmitMember,
        MakeSignInLink,
        Rename,
        EditNote,
        ImposeSanction,
        AdjustCoins,
        AdjustRating,
        TakeOffLeaderboards,
        PutOnLeaderboards,
        SetRoles,
        SetPassword,
        RemoveMember,
        DeleteAccount,
    )

    def heading(self, subject: User) -> str:
        return f"{subject.display_name} · #{subject.pk}"

    def facts(self, request: HttpRequest, subject: User) -> list[tuple[Any, Any]]:
        wallet, table = wallet_of(subject.pk), table_of(subject.pk)
        roles = [NAMES.get(each.name, each.name) for each in subject.groups.all()]
        if subject.is_superuser:
            roles.append(_("Superuser"))
        if subject.is_guest:
            roles.append(_("Guest"))
        if subject.is_unranked:
            roles.append(_("Off the leaderboards"))
        if subject.has_predecessor:
            roles.append(_("No welcome grant: follows a deleted account"))
        if is_mfa_enabled(subject):
            roles.append(_("Second factor"))
        seat = table and (
            link(url_of(Table, table.pk), table) if may_view(request, Table) else table
        )
        shown = ["last_played", "rounds_lately", "rounds", "status"]
        if request.user.has_perm(MANAGE_MEMBERS):
            shown.append("private_note")
        return [
            (_("Rating"), f"{rating_of(subject.pk):,}"),
            (_("Available coins"), f"{wallet.available:,}"),
            (_("Frozen coins"), f"{wallet.frozen:,}"),
            (_("Seated at"), seat or NOTHING),
            (_("Joined"), when(subject.date_joined)),
            *self.columns(subject, *shown),
            (_("Account"), " · ".join(map(str, roles)) or _("Player")),
        ]

    def sections(self, request: HttpRequest, subject: User) -> list[Section]:
        parts = [
            (Sanction, _sanctions),
            (Report, _reports),
            (Transfer, _statement),
            (Round, _rounds),
            (Round, _rating_changes),
            (Round, tablemates),
        ]
        if subject == request.user and not subject.is_superuser:
            parts.remove((Report, _reports))
        return [part(subject) for model, part in parts if may_view(request, model)]


def _sanctions(user: User) -> Section:
    rows = [
        (
            link(url_of(Sanction, each.pk), each),
            when(each.at),
            when(each.until),
            _("In force") if each.is_in_force else _("Over"),
            each.reason,
        )
        for each in user.sanctions.order_by("-pk")[:ROWS_SHOWN]
    ]
    headings = (_("Sanction"), _("Time"), _("Until"), _("Status"), _("Reason"))
    return Section(_("Sanctions"), headings, rows, url_of(Sanction, user=user.pk))


def _reports(user: User) -> Section:
    reports = Report.objects.filter(Q(player=user) | Q(reporter=user)).order_by("-pk")
    rows = [
        (
            link(url_of(Report, each.pk), each.get_reason_display()),
            when(each.at),
            player_link(each.player),
            player_link(each.reporter),
            each.note,
        )
        for each in reports.select_related("player", "reporter")[:ROWS_SHOWN]
    ]
    headings = (_("Reason"), _("Time"), _("Player"), _("Reported by"), _("Details"))
    return Section(_("Reports"), headings, rows, url_of(Report, player=user.pk, status="all"))


def _statement(user: User) -> Section:
    statement = Statement(user.pk)
    transfers = list(statement.latest(ROWS_SHOWN)[:ROWS_SHOWN])
    rows = [
        (
            link(url_of(Transfer, transfer.pk), line.words),
            f"{line.change.total:+,}" if line.change.total else f"{transfer.coins:,}",
            when(line.at),
            round_link(line.round_id),
            f"{line.after.available:,}",
            f"{line.after.frozen:,}",
        )
        for transfer, line in zip(transfers, statement.lines(transfers), strict=True)
    ]
    headings = (_("Cause"), _("Amount"), _("Time"), _("Round"), _("Available"), _("Frozen"))
    return Section(_("Statement"), headings, rows, url_of(Transfer, q=user.username))


def _rounds(user: User) -> Section:
    latest = every_round_of(user).filter(round__in=rounds_open_to_staff()).order_by("-round")
    rows = [
        (
            round_link(each.round_id),
            when(each.at),
            each.room,
            each.partner,
            each.result,
            f"{each.rating:+,}",
            f"{each.coins:+,}",
        )
        for each in history_rows(latest[:ROWS_SHOWN])
    ]
    headings = (
        _("Round"),
        _("Time"),
        _("Room"),
        _("Partner"),
        _("Result"),
        _("Rating"),
        _("Coins"),
    )
    return Section(_("Finished rounds"), headings, rows, url_of(Round, q=user.username))


def _rating_changes(user: User) -> Section:
    rows = [
        (
            each.get_kind_display(),
            when(each.at),
            round_link(round_of(each.cause)),
            f"{each.points:+,}",
            f"{each.points_after:,}",
        )
        for each in user.rating_changes.order_by("-pk")[:ROWS_SHOWN]
    ]
    headings = (_("Cause"), _("Time"), _("Round"), _("Amount"), _("Rating"))
    return Section(_("Rating changes"), headings, rows)


def tablemates(user: User) -> Section:
    """List whom the player meets most, and the coins between them.

    Two winners share what two losers pay, so half of a round's coins is with each opponent.
    """
    played = RoundPlayer.objects.filter(user=user).order_by("-round")[:ROUNDS_COMPARED]
    mine = {each.round_id: each for each in played.select_related("round")}
    figures: dict[int, Counter[str]] = defaultdict(Counter)
    for mate in RoundPlayer.objects.filter(round__in=mine).exclude(user=user):
        me = mine[mate.round_id]
        is_partner = me.partner_id == mate.user_id or (me.is_win, mate.is_win) in SAME_RESULT
        is_paid = not is_partner and me.is_win is not None and not me.round.reversed_at
        figures[mate.user_id].update(
            rounds=1, together=is_partner, coins=me.coins if is_paid else 0
        )
    frequent = sorted(
        figures, key=lambda mate: (-figures[mate]["rounds"], -abs(figures[mate]["coins"]), mate)
    )[:ROWS_SHOWN]
    users = User.objects.in_bulk(frequent)
    rows = [
        (
            player_link(users[mate]),
            each["rounds"],
            int(each["together"]),
            f"{each['coins'] // 2:+,}",
        )
        for mate in frequent
        for each in [figures[mate]]
    ]
    headings = (_("Player"), _("Rounds"), _("As partners"), _("Net coins won from them"))
    return Section(_("Most frequent tablemates, in the last 1,000 rounds"), headings, rows)
