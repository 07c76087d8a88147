"""A club in mid-evening, made through the real pages and services."""

import json
import time

import time_machine
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.contrib.auth.models import Group
from django.test import Client

from accounts.auth.api_tokens import issue_token
from accounts.models import InboxMessage, Sanction, SpentToken, User
from accounts.services.ratings import rating_of
from economy.ledger import wallet_of
from games.tables.models import Report
from games.tables.store import chat
from games.tables.store.lookups import table_of
from games.tournaments.models import Ruling
from games.tournaments.services import corrections, entering, rulings
from shengji.console.models import StaffAction
from shengji.console.views.first_run import first_run_path
from tests.cast import PASSWORD, new_player
from tests.games.tables.sitting import RoomSitting, Sitting
from tests.games.tournaments.events import Event, short_hands
from tests.shengji.console.staff import confirmed

MEMBERS = ("Alice", "买买提·艾力", "007")


def browser(user=None, language="en"):
    client = Client(headers={"Host": "localhost", "Accept-Language": language})
    if user:
        client.force_login(user)
    return client


def submit(client, path, form):
    response = client.post(path, form)
    assert response.status_code == 302, (path, response.status_code)


def sign_up(name, **more):
    client = browser()
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    submit(client, "/accounts/signup/", form | more)
    return client


def hire(boss, role, language):
    user = new_player(f"The {role}")
    form = confirmed(groups=[Group.objects.get(name=role).pk])
    submit(boss, f"/admin/accounts/user/{user.pk}/roles/", form)
    return browser(user, language)


def act_as_staff(traveller, boss):
    def do(client, path, **fields):
        submit(client, f"/admin/{path}/", confirmed(reason="For staff only 内部备注", **fields))

    support, moderator = hire(boss, "support", "en"), hire(boss, "moderator", "zh-CN")
    treasurer = hire(boss, "treasurer", "zh-CN")
    room = RoomSitting(traveller, plan="rounds", rounds=4)
    state, (one, other, *_rest) = room.play_round(), room.users
    chat.report(state, one.pk, other.pk, "abuse", "骂人")
    chat.report(state, other.pk, one.pk, "abuse", "")
    do(moderator, f"tables/report/{Report.objects.earliest('pk').pk}/close-report")
    do(treasurer, f"series/round/{state.round_id}/reverse")
    room.play_round()
    room.escape(2)
    do(treasurer, f"accounts/user/{one.pk}/adjust-coins", change=250)
    do(treasurer, f"accounts/user/{one.pk}/adjust-rating", change=-3)
    for user in (one, other):
        do(moderator, f"accounts/user/{user.pk}/sanction", kind="mute", until="2099-01-01")
    do(moderator, f"accounts/sanction/{Sanction.objects.earliest('pk').pk}/lift")
    do(moderator, f"accounts/user/{new_player().pk}/sanction", kind="ban")
    do(boss, f"accounts/user/{new_player().pk}/password", password=PASSWORD)
    do(boss, f"accounts/user/{new_player().pk}/erase")
    stuck = RoomSitting(traveller)
    do(support, f"tables/table/{stuck.table.pk}/void", round=stuck.deal().round_id)
    do(support, f"tables/table/{stuck.table.pk}/close")
    do(boss, "begin-maintenance")
    do(boss, "end-maintenance")
    submit(boss, "/admin/audit/", {})
    times = {"starts_at": "2026-01-01T00:00", "ends_at": "2099-01-01T00:00"}
    do(moderator, "tables/announcement/add", text_zh="周五比赛", **times)
    title = {"from_rating": 0, "name_zh": "菜鸟", "name_en": "Rookie"}
    do(boss, "accounts/title/1/change", **title)
    assert browser(one).post(f"/rounds/{state.round_id}/review/0/").status_code == 200


def run_tournaments(traveller):
    """One cancelled, one in its second stage after rulings of each kind, and one taking entries."""
    called_off = Event(traveller, "knockout")
    rulings.cancel(called_off.by)
    event = Event(traveller, "swiss", pairs=6, stages=3, rounds=1, rated=True, prizes=[500, 200])
    first, *_others = event.start()
    rulings.pause(event.by)
    rulings.resume(event.by)
    rulings.add_time(event.by, 5)
    event.play_stage()
    corrections.correct(event.by, first.pk, corrections.Correction(levels=(1, 3)))
    rulings.substitute(event.by, event.pairs[0][0], substitute := new_player(coins=0))
    entering.check_in(event.id, substitute)
    rulings.withdraw(event.by, event.tournament.pairs.latest("pk").pk)
    event.wait()
    event.wait(31)
    event.deal(event.live[0])
    coming = Event(traveller, "duplicate", stages=1, rounds=1)
    entering.name_players(coming.id, coming.organiser, [(new_player(), new_player())])
    return event


def fill():
    """It prints what must stay true."""
    with time_machine.travel(time.time() - 3600, tick=False) as traveller:
        clients = {"Boss": sign_up("Boss")}
        submit(clients["Boss"], first_run_path(), {})
        clients |= {each: sign_up(each, email=f"{n}@club.test") for n, each in enumerate(MEMBERS)}
        TOTP.activate(User.objects.get(username="007"), generate_totp_secret())
        preferences = {"four_colours": True, "muted": [3]}
        clients["Alice"].post("/accounts/preferences/", preferences, "application/json")
        act_as_staff(traveller, clients["Boss"])
        with short_hands():
            event = run_tournaments(traveller)
        private = Sitting(traveller, people=1)
        private.play_round()
        clients["guest"] = browser(guest := private.users[0])
        facts = {
            "at": time.time(),
            "sessions": {name: each.session.session_key for name, each in clients.items()},
            "guest": [guest.pk, table_of(guest.pk).code, private.state.round_id],
            "players": {
                user.pk: [user.username, rating_of(user.pk), *wallet_of(user.pk)]
                for user in User.objects.all()
            },
            "token": issue_token(User.objects.get(username="Alice"), "a test's"),
            "staff_log": list(StaffAction.objects.values_list("pk", "action", "details", "reason")),
            "inbox": InboxMessage.objects.count(),
            "spent_tokens": SpentToken.objects.count(),
            "rulings": list(Ruling.objects.values_list("tournament", "kind", "change", "reason")),
            "tournament": [event.id, list(event.standings.ranks.items())],
        }
    print(json.dumps(facts))
