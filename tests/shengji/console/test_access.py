"""Every route of the console, as each kind of person."""

import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import Group
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import get_resolver, resolve
from django.utils import timezone

from accounts.models import Club, Title
from accounts.services.marks import store_marks
from economy.models import Grants, Transfer
from games.history.leaders.seasons import close_season
from games.rules.state import Phase
from games.series.models import Round
from games.tables.models import Announcement, Report, Room
from games.tables.store import chat
from shengji.console import staff_log
from shengji.console.models import Case, StaffAction
from shengji.operations.audit import audit
from tests.cast import PASSWORD, new_player
from tests.games.series.results import play_to
from tests.games.tournaments.events import Event, short_hands
from tests.shengji.console.screening.rigging import screen_all
from tests.shengji.console.staff import client_of, confirmed, new_staff, terms_shown

ALL = "support moderator treasurer secretary"
LISTS = {
    "accounts/user": ALL,
    "accounts/sanction": "support moderator",
    "tables/report": "support moderator",
    "console/case": "moderator treasurer",
    "tables/table": "support moderator",
    "series/round": ALL,
    "tournaments/tournament": ALL,
    "economy/transfer": "support treasurer",
    "history/season": "secretary",
    "console/staffaction": "",
}
ACTIONS = {
    "accounts/user/{}/sanction": "moderator",
    "accounts/user/{}/adjust-coins": "treasurer",
    "accounts/user/{}/adjust-rating": "treasurer",
    "accounts/user/{}/unrank": "moderator",
    "console/case/{}/dismiss": "moderator",
    "console/case/{}/reverse-rounds": "treasurer",
    "accounts/user/{}/roles": "",
    "accounts/user/{}/password": "",
    "accounts/user/{}/erase": "",
    "accounts/sanction/{}/lift": "moderator",
    "tables/report/{}/close-report": "moderator",
    "tables/table/{}/void": "support",
    "tables/table/{}/close": "support",
    "series/round/{}/reverse": "treasurer",
    "tournaments/tournament/{}/rate": ALL,
    "tournaments/tournament/{}/prizes": "treasurer",
    "begin-maintenance": "",
    "accounts/user/{}/rename": "moderator secretary",
    "accounts/user/{}/note": "secretary",
    "accounts/user/{}/remove-member": "secretary",
    "accounts/user/{}/sign-in-link": "secretary",
    "roster": "secretary",
    "renew-links": "secretary",
    "replace-invitation": "secretary",
    "close-season": "secretary",
    "add-ladder": "treasurer",
}
# Actions that have nothing to undo in this world.
MOOT = {
    "end-maintenance": "",
    "accounts/user/{}/admit": "secretary",
    "accounts/user/{}/rank": "moderator",
    "series/round/{}/reverse-penalty": "treasurer",
    "tournaments/tournament/{}/unrate": ALL,
}
# Who may view and change, add, and delete.
SETTINGS = {
    "tables/announcement": ("moderator", "moderator", "moderator"),
    "tables/room": ("treasurer", "treasurer", ""),
    "accounts/title": ("", "", ""),
    "economy/grants": ("treasurer", None, None),
    "auth/group": ("", "", ""),
    "accounts/club": ("", None, None),
}
OTHERS = {
    "": ALL,
    "tables/table/{}/watch": "support moderator",
    "invitation": "secretary",
    "sheets/x": "secretary",
    "backups": "",
}
CARDS = r"\b(?:[SHCD][2-9TJQKA]|[LB]J)\W+(?:[SHCD][2-9TJQKA]|[LB]J)\b"
# These lead to the players' own pages, or hold nothing.
PLUMBING = [
    "login",
    "logout",
    "password_change",
    "password_change_done",
    "jsi18n",
    "app_list",
    "audit",
]
# The tests of members and of the site's settings have these.
ELSEWHERE = ["players_csv", "hide_checklist"]


@pytest.fixture
def world(sit_in_room):
    """A round paid, the next in play, and a row for every list."""
    table = sit_in_room()
    play_to(table, 80)
    table.deal()
    state = table.play_until(Phase.PLAYING)
    player = new_player()
    chat.say(state, state.people[1], "hello", "")
    chat.report(state, state.people[0], state.people[1], "abuse", "<b>rude</b>")
    staff_log.note(new_staff(), "change", player)
    ends_at = timezone.now() + timedelta(days=1)
    for user in table.users[:2]:
        store_marks(user.pk, {"a digest": "browser"})
    screen_all()
    Room.objects.filter(name_en="Champions").delete()
    rows = [
        Case.objects.get(),
        player,
        player.sanctions.create(kind="mute", reason="x", until=ends_at),
        Report.objects.get(),
        table.table,
        Round.objects.get(status="complete"),
        Event(table.time, "swiss", pairs=1).tournament,
        Transfer.objects.last(),
        StaffAction.objects.get(),
        Announcement.objects.create(text_zh="通知", text_en="News", ends_at=ends_at),
        Room.objects.exclude(pk=table.room.pk).first(),
        Title.objects.first(),
        Grants.objects.get(),
        Group.objects.first(),
        Club.objects.create(pk=1, access="invited"),
        close_season(1, "", ""),
    ]
    return {row._meta.label_lower.replace(".", "/"): row.pk for row in rows}, state


def routes(ids):
    """Each path, with the roles that may open it besides a superuser; None if nobody may."""
    allowed = OTHERS | ACTIONS | MOOT | LISTS | {f"{name}/{{}}": who for name, who in LISTS.items()}
    for name, (change, add, delete) in SETTINGS.items():
        allowed |= dict.fromkeys((name, f"{name}/{{}}/change", f"{name}/{{}}/history"), change)
        allowed |= {f"{name}/add": add, f"{name}/{{}}/delete": delete}
    return {
        f"/admin/{path.format(ids.get(path.partition('/{')[0]))}/".replace("//", "/"): who
        for path, who in allowed.items()
    }


def test_no_route_is_left_out_of_these_tests(world):
    def walk(patterns, prefix):
        for each in patterns:
            route = prefix + str(each.pattern)
            if hasattr(each, "url_patterns"):
                yield from walk(each.url_patterns, route)
            elif each.name not in PLUMBING + ELSEWHERE and not route.endswith(
                ("<path:object_id>/", ".*)$")
            ):
                yield route

    console = get_resolver().namespace_dict["admin"][1]
    assert {resolve(path).route for path in routes(world[0])} == {
        *walk(console.url_patterns, "admin/")
    }


@pytest.mark.slow
@pytest.mark.parametrize("role", [*ALL.split(), "superuser", "no role", "player", "stranger"])
def test_each_may_do_what_their_role_allows_and_nothing_else(world, role):
    ids, state = world
    is_staff = role not in ("player", "stranger")
    client = client_of(new_staff(role) if is_staff else new_player() if role == "player" else None)
    fields = {"change": 5, "kind": "ban", "password": PASSWORD, "round": state.round_id}
    fields |= {"seen": "1:1", "rounds": ids["series/round"]}
    fields |= {"roster": "Tea", "number": 2}
    secrets = [state.round.deal.seed, "<b>"]
    slugs = tuple(f"/{path.rpartition('/')[2]}/" for path in (*ACTIONS, "watch", "delete"))
    moot = tuple(f"/{path.rpartition('/')[2]}/" for path in (*MOOT, "accounts/club"))
    fields["terms"] = terms_shown(ids["tournaments/tournament"])
    for path, who in routes(ids).items():
        is_allowed = who is not None and (role == "superuser" or role in who.split())
        is_allowed |= path == "/admin/" and is_staff
        page = client.get(path)
        if role == "stranger":
            assert "This site is for members" in page.text, path
        elif not is_staff:
            assert page.url.startswith("/admin/login/"), path
        else:
            assert page.status_code == (
                403 if not is_allowed else 302 if path.endswith(moot) else 200
            ), path
        assert not any(secret in page.text for secret in secrets), path
        assert re.search(r"/round/\d+/$", path) or not re.search(CARDS, page.text), path
        with transaction.atomic():
            logged = StaffAction.objects.count()
            client.post(path, confirmed(**fields, name="Tea" * path.endswith("/rename/")))
            is_done = is_allowed and path.endswith(slugs) and path != "/admin/accounts/sanction/"
            assert StaffAction.objects.count() - logged == is_done, path
            assert not is_done or audit() == [], path
            transaction.set_rollback(True)
    is_auditor = role in ("support", "treasurer", "superuser")
    client.post("/admin/audit/")
    assert StaffAction.objects.filter(action="audit").exists() == is_auditor


@pytest.mark.slow
def test_a_round_under_way_is_closed_to_a_superuser_everywhere(world):
    _ids, state = world
    client, round_ = client_of(new_staff()), Round.objects.get(status="live")
    page = client.get(f"/admin/series/round/{round_.pk}/").text
    assert "Closed until it has been played out" in page
    assert round_.share_key not in page
    assert client.post(f"/admin/series/round/{round_.pk}/reverse/", confirmed()).status_code == 404
    assert client.get(f"/rounds/{round_.pk}/replay/?key={round_.share_key}").status_code == 404
    start = state.round.deal.seed[:1]
    for path in (
        f"series/round/?seed__startswith={start}",
        f"tables/report/?round__seed__startswith={start}",
        "tables/table/?entries__events__contains=BJ",
        "accounts/user/?password__startswith=a",
    ):
        assert client.get(f"/admin/{path}").status_code == 400


@pytest.mark.slow
def test_staff_learn_nothing_of_a_board_that_is_still_to_be_played(db, frozen_time):
    with short_hands():
        event = Event(frozen_time, "duplicate", stages=1)
        quick, slow = event.start()
        event.play_round(quick)
        client, first = client_of(new_staff()), Round.objects.get()
        assert first.share_key not in client.get(f"/admin/series/round/{first.pk}/").text
        assert client.get(f"/admin/tables/table/{slow.table_id}/watch/").status_code == 403
        event.play_round(slow)
        event.wait()
    page = client.get(f"/admin/series/round/{first.pk}/").text
    assert "Orders from the tournament" in page
    assert event.tournament.boards.last().seed not in page


@pytest.mark.slow
def test_lists_make_a_fixed_number_of_queries(world, sit_in_room):
    client = client_of(new_staff())

    def counts():
        found = {}
        for name in ("", *(f"{each}/" for each in (*LISTS, *SETTINGS))):
            with CaptureQueriesContext(connection) as queries:
                assert client.get(f"/admin/{name}", follow=True).status_code == 200
            found[name] = len(queries)
        return found

    counts()  # Django caches content types.
    few = counts()
    for _ in range(3):
        table = sit_in_room()
        state = play_to(table, 80)
        chat.report(state, state.people[0], state.people[1], "abuse", "")
        staff_log.note(
            new_staff(), "change", table.users[0].sanctions.create(kind="ban", reason="x")
        )
    assert counts() == few


@pytest.mark.slow
@pytest.mark.parametrize("text", ["9" * 30, "#", "%", "²", "𝟙", "\0"])
def test_any_search_is_answered(world, text):
    client = client_of(new_staff())
    assert client.get("/admin/accounts/sanction/", {"user": "9" * 30}).status_code == 400
    assert client.get(f"/admin/series/round/{'9' * 30}/").status_code == 404
    for name in LISTS:
        assert client.get(f"/admin/{name}/", {"q": text}, follow=True).status_code == 200
