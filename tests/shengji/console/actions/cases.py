"""One case for each thing that staff or an organiser can do: a world in which it can be done."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import NamedTuple

from django.contrib.auth.models import Group
from django.utils import timezone

from accounts.models import Club, SignInLink, Title, User
from accounts.services.club import stored_club
from accounts.services.ratings import rating_of
from economy.ledger import wallet_of
from economy.models import Grants
from games.history.models import Season
from games.series.models import Round
from games.tables import services
from games.tables.engine.commands import Close
from games.tables.models import Announcement, Report, Room
from games.tables.store import chat, notices
from games.tournaments.forms import rulings as rule
from games.tournaments.forms.paste_preview import preview
from games.tournaments.services import entering, rulings
from shengji.console.actions import maintenance, rooms
from shengji.console.actions.people import (
    adjustments,
    cases,
    members,
    players,
    reports,
    sanctions,
    sign_in_links,
)
from shengji.console.actions.play import reversals, seasons, tables, tournaments
from shengji.console.actions.settings import DeleteSetting
from tests.cast import new_player
from tests.games.series.results import play_to
from tests.games.tables.sitting import RoomSitting
from tests.games.tournaments.events import Event
from tests.shengji.console.screening.rigging import rigged_case
from tests.shengji.console.staff import client_of, new_staff, terms_shown

CASES = {}


class Case(NamedTuple):
    path: str
    fields: dict
    party: User | None
    """Someone with a stake. None where nobody can have one, or where they cannot find the page."""
    told: Sequence[User]
    """Each of them once for every message."""
    is_done_once: Callable[[], object]


def case(*keys):
    def register(build):
        for key in keys:
            CASES[key] = lambda time, key=key: build(time, key)

    return register


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def playing(time):
    table = RoomSitting(time)
    table.deal()
    return table


def everyone(*pairs):
    return [player for pair in pairs for player in pair]


# ---- Players


def on_player(time, action, fields, is_done_once):
    """The party is at their table."""
    player, tablemate, *_others = playing(time).users
    path = f"/admin/accounts/user/{player.pk}/{action.slug}/"
    return Case(path, fields, tablemate, [player], lambda: is_done_once(fresh(player)))


@case(adjustments.AdjustCoins)
def _(time, action):
    return on_player(time, action, {"change": 7}, lambda user: wallet_of(user.pk).total == 5007)


@case(adjustments.AdjustRating)
def _(time, action):
    return on_player(time, action, {"change": 7}, lambda user: rating_of(user.pk) == 7)


@case(sanctions.ImposeSanction)
def _(time, action):
    fields = {"kind": "mute", "until": "2030-01-01T00:00"}
    return on_player(time, action, fields, lambda user: user.sanctions.count() == 1)


@case(players.SetRoles)
def _(time, action):
    return on_player(time, action, {"is_superuser": "on"}, lambda user: user.is_superuser)


@case(players.SetPassword)
def _(time, action):
    words = "a new pass phrase"
    return on_player(time, action, {"password": words}, lambda user: user.check_password(words))


@case(players.TakeOffLeaderboards, players.PutOnLeaderboards)
def _(time, action):
    case = on_player(time, action, {}, lambda user: user.is_unranked == action.unranks)
    User.objects.update(is_unranked=not action.unranks)
    return case


@case(cases.DismissCase)
def _(time, action):
    _table, row = rigged_case(time)
    seen = " ".join(f"{each.other_id}:{each.weight}" for each in row.findings.all())
    path = f"/admin/console/case/{row.pk}/dismiss/"
    return Case(path, {"seen": seen}, None, [], lambda: not fresh(row).weight)


@case(cases.ReverseRounds)
def _(time, action):
    """The party is the partner, who is in no finding of the case."""
    table, row = rigged_case(time)
    fields = {"rounds": list(Round.objects.values_list("pk", flat=True))}
    path, told = f"/admin/console/case/{row.pk}/reverse-rounds/", table.users * 4
    return Case(path, fields, table.users[2], told, lambda: set(table.wallets) == {(5000, 0)})


@case(players.DeleteAccount)
def _(time, action):
    (player, partner), (rival, _other) = with_prizes(time, pairs=2).pairs
    path = f"/admin/accounts/user/{player.pk}/erase/"
    return Case(path, {}, rival, [partner], lambda: fresh(player).erased_at)


@case(sanctions.LiftSanction)
def _(time, action):
    player, tablemate, *_others = playing(time).users
    sanction = player.sanctions.create(kind="mute", reason="x")
    path = f"/admin/accounts/sanction/{sanction.pk}/lift/"
    return Case(path, {}, tablemate, [player], lambda: not fresh(sanction).is_in_force)


# ---- Members and seasons


@case(members.AdmitMember, members.RemoveMember)
def _(time, action):
    standing = "member" if action is members.AdmitMember else "removed"
    Club.objects.create(pk=1, access="approved")
    player, partner = new_player(standing="applicant"), None
    if action is members.RemoveMember:
        (player, partner), (rival, _other) = with_prizes(time, pairs=2).pairs
    path, told = f"/admin/accounts/user/{player.pk}/{action.slug}/", [player, partner]
    return Case(
        path,
        {},
        partner and rival,
        [*filter(None, told)],
        lambda: fresh(player).standing == standing,
    )


@case(members.Rename)
def _(time, action):
    return on_player(time, action, {"name": "Tea"}, lambda user: user.username == "Tea")


@case(members.EditNote)
def _(time, action):
    case = on_player(time, action, {"note": "Tea"}, lambda user: user.note == "Tea")
    return case._replace(party=None, told=[])


@case(members.ReplaceInvitation)
def _(time, action):
    old = stored_club().invitation_key
    path = f"/admin/{action.slug}/"
    return Case(path, {}, None, [], lambda: stored_club().invitation_key != old)


@case(sign_in_links.MakeSignInLink)
def _(time, action):
    return on_player(time, action, {}, lambda user: SignInLink.objects.filter(user=user))


@case(sign_in_links.RenewSignInLinks)
def _(time, action):
    player = new_player()
    links = SignInLink.objects.filter(user=player)
    return Case(f"/admin/{action.slug}/", {}, None, [player], links.exists)


@case(sign_in_links.PasteRoster)
def _(time, action):
    """Those who are told do not exist until it is done."""
    made = User.objects.filter(username="Tea")
    return Case("/admin/roster/", {"roster": "Tea"}, None, made, lambda: made.count() == 1)


@case(seasons.CloseSeason)
def _(time, action):
    table = RoomSitting(time)
    play_to(table, 120)
    winners = [user for user in table.users if rating_of(user.pk) > 0]
    path = f"/admin/{action.slug}/"
    return Case(path, {"number": 1}, winners[0], winners, lambda: Season.objects.count() == 2)


# ---- Rounds, tables, reports and the site


@case(rooms.AddLadder)
def _(time, action):
    masters = Room.objects.filter(rated=True, bots="master")
    masters.delete()
    return Case(f"/admin/{action.slug}/", {}, None, [], lambda: masters.count() == 2)


@case(reversals.ReverseRound)
def _(time, action):
    table = RoomSitting(time)
    path = f"/admin/series/round/{play_to(table, 80).round_id}/reverse/"
    return Case(path, {}, table.users[0], table.users, lambda: set(table.wallets) == {(5000, 0)})


@case(reversals.ReversePenalty)
def _(time, action):
    table = RoomSitting(time, plan="rounds")
    path = f"/admin/series/round/{play_to(table, 80).round_id}/reverse-penalty/"
    earned, leaver = table.ratings, table.users[1]
    table.escape(1)
    return Case(path, {}, leaver, [leaver], lambda: table.ratings == earned)


@case(tables.VoidRound, tables.CloseTable)
def _(time, action):
    table = playing(time)
    path = f"/admin/tables/table/{table.table.pk}/{action.slug}/"
    told = table.users * (2 if action is tables.CloseTable else 1)
    fields = {"round": table.state.round_id}
    return Case(path, fields, table.users[0], told, lambda: Round.objects.get().ending == "void")


@case(reports.CloseReport)
def _(time, action):
    table = playing(time)
    reporter, player, *_others = table.users
    chat.report(table.state, reporter.pk, player.pk, "abuse", "")
    path = f"/admin/tables/report/{Report.objects.get().pk}/close-report/"
    return Case(path, {}, reporter, [reporter], lambda: Report.objects.get().closed_at)


@case(maintenance.BeginMaintenance, maintenance.EndMaintenance)
def _(time, action):
    """A banner on every page tells of it."""
    seated, begins = playing(time).users[0], action is maintenance.BeginMaintenance
    notices.set_maintenance(not begins)

    def is_shown():
        return "maintenance" in client_of(None).get("/lobby/").text.lower()

    return Case(f"/admin/{action.slug}/", {}, seated, [], lambda: is_shown() == begins)


# ---- Settings. Whoever changes a room or the grants is kept from gaining by it instead.

NEW = {
    Announcement: {"text_en": "Tea", "starts_at": "2027-01-01", "ends_at": "2030-01-01"},
    Room: {"name_en": "Tea", "name_zh": "茶"},
    Title: {"name_en": "Tea", "name_zh": "茶", "from_rating": 12345},
    Grants: {"daily": 12345},
    Club: {"name_en": "Tea"},
    Group: {"name": "Tea"},
}


def settings_path(model):
    return f"/admin/{model._meta.app_label}/{model._meta.model_name}/"


def a_row(model):
    """With its members, if it is a role."""
    if model is Announcement:
        model.objects.create(text_en="News", ends_at=timezone.now() + timedelta(days=1))
    if model is Club:
        stored_club()
    holders = [new_staff("support")] if model is Group else []
    return holders[0].groups.get() if holders else model.objects.latest("pk"), holders


def shown_in_form(path):
    form = client_of(new_staff()).get(path).context["adminform"].form
    shown = {each.name: each.value() for each in form if each.name not in ("reason", "token")}
    return {name: value for name, value in shown.items() if value is not None}


def is_stored_once(model):
    name, value = next(iter(NEW[model].items()))
    return lambda: model.objects.filter(**{name: value}).count() == 1


@case(*(("add", model) for model in NEW if model not in (Grants, Club)))
def _(time, key):
    path = f"{settings_path(key[1])}add/"
    return Case(path, shown_in_form(path) | NEW[key[1]], None, [], is_stored_once(key[1]))


@case(*(("change", model) for model in NEW))
def _(time, key):
    row, holders = a_row(key[1])
    path = f"{settings_path(key[1])}{row.pk}/change/"
    party = next(iter(holders), None)
    return Case(path, shown_in_form(path) | NEW[key[1]], party, holders, is_stored_once(key[1]))


@case(DeleteSetting)
def _(time, action):
    group, holders = a_row(Group)
    path = f"{settings_path(Group)}{group.pk}/delete/"
    return Case(path, {}, holders[0], holders, lambda: not Group.objects.filter(pk=group.pk))


# ---- Tournaments


def with_prizes(time, **options):
    return Event(time, "swiss", prizes=[100], **options)


def ruled_once(event, kind):
    return lambda: event.tournament.rulings.filter(kind=kind).count() == 1


def ruling(event, path, kind, told=None, **fields):
    told = everyone(*event.pairs) if told is None else told
    path = f"/tournaments/{event.id}/{path}/"
    return Case(path, fields, event.pairs[-1][0], told, ruled_once(event, kind))


@case(tournaments.MakeRated, tournaments.MakeUnrated, tournaments.SetPrizes)
def _(time, action):
    event = Event(time, "swiss", rated=action is tournaments.MakeUnrated)
    path = f"/admin/tournaments/tournament/{event.id}/{action.slug}/"
    fields, told = {"terms": terms_shown(event.id), "prizes": "100"}, everyone(*event.pairs)
    return Case(path, fields, told[0], [*told, event.organiser], ruled_once(event, action.slug))


@case("edit a tournament")
def _(time, key):
    event = with_prizes(time)
    form = client_of(event.organiser).get(f"/tournaments/{event.id}/edit/").context["form"]
    fields = {each.name: each.value() for each in form if each.value() is not None}
    told = [*everyone(*event.pairs), event.organiser]
    return ruling(event, "edit", "unapprove", told, **fields | {"stages": 1, "give_up": ""})


@case("paste a list")
def _(time, key):
    """A banner invites those whom it names."""
    event, names = with_prizes(time), f"{new_player()}, {new_player()}"
    fields = {"names": names, "add": preview(event.tournament, event.organiser, names).digest}
    path, party = f"/tournaments/{event.id}/paste/", event.pairs[0][0]
    return Case(path, fields, party, [], lambda: event.tournament.pairs.count() == 5)


@case(rule.RemoveForm)
def _(time, form):
    event = with_prizes(time)
    return ruling(event, f"remove/{event.pairs[0][0].pk}", "remove", event.pairs[0])


@case(rule.StartForm, rule.PauseForm, rule.ResumeForm, rule.AddTimeForm, rule.CancelForm)
def _(time, form):
    event = with_prizes(time)
    (slug,) = (slug for slug, each in rule.RULING_FORMS.items() if each is form)
    if slug != "start":
        event.start()
    if slug == "resume":
        rulings.pause(event.by)
    told = [*everyone(*event.pairs), event.organiser]
    return ruling(event, f"rulings/{slug}", slug.replace("-", "_"), told, minutes=5)


@case(rule.SubstituteForm)
def _(time, form):
    event, reserve = with_prizes(time), new_player()
    entering.enter(event.id, reserve)
    entering.check_in(event.id, reserve)
    event.start()
    fields = {"player": event.pairs[0][0].username, "newcomer": reserve.username}
    return ruling(event, "rulings/substitute", "substitute", [*event.pairs[0], reserve], **fields)


@case(rule.WithdrawForm)
def _(time, form):
    event = with_prizes(time)
    match, _other = event.start()
    told = everyone(event.pairs[0], event.pairs[2])
    return ruling(event, "rulings/withdraw", "withdraw", told, pair=match.first_id)


@case(rule.CheckOutForm)
def _(time, form):
    event = Event(time, "rotation", prizes=[100])
    [match] = event.start()
    told = [match.first.members.get().user]
    return ruling(event, "rulings/check-out", "check_out", told, pair=match.first_id)


@case(rule.CorrectionForm, rule.ReplayForm)
def _(time, form):
    event = with_prizes(time)
    match, _other = event.start()
    services.submit(event.state(match), None, Close())
    event.wait()
    kind = "correct" if form is rule.CorrectionForm else "replay"
    told = everyone(event.pairs[0], event.pairs[2])
    return ruling(event, f"matches/{match.pk}/{kind}", kind, told, levels_0=2, levels_1=0)
