"""The roster, renaming, the list of players, and the site's own settings."""

import csv
import re
from datetime import timedelta

import pytest
from django.test import Client

from accounts.models import Club, User
from accounts.services.club import stored_club
from economy.ledger import wallet_of
from economy.services.grants import next_day
from shengji import personal_data
from shengji.console.models import StaffAction
from tests.cast import PASSWORD, new_player
from tests.games.series.results import play_to
from tests.shengji.console.staff import client_of, confirmed, do, new_staff


def test_a_roster_is_shown_as_read_and_then_gives_a_slip_for_each(db):
    new_player("Old Hand")
    staff = client_of(new_staff("secretary"))
    form = confirmed(roster="1. 王小明 13800138000\n2. Ann (<b>aunt</b>)\n3. old hand")
    shown = staff.post("/admin/roster/", {key: form[key] for key in form if key != "confirm"})
    assert shown.context["consequences"][2:] == [
        "王小明 (private note: 13800138000)",
        "Ann (private note: <b>aunt</b>)",
    ]
    assert "<b>aunt" not in shown.text
    assert not User.objects.filter(username="Ann").exists()

    sheets = [staff.post("/admin/roster/", form, follow=True).text for _ in range(2)]
    links = re.findall(r"/in/\w+/", sheets[0])
    assert (len(links), links) == (2, re.findall(r"/in/\w+/", sheets[1]))
    assert "13800138000" not in sheets[0] + str(StaffAction.objects.values())
    (phone := Client()).get(links[1])
    phone.post(links[1])
    assert wallet_of(User.objects.get(username="Ann").pk).total == 5000


@pytest.mark.parametrize(
    ("roster", "cause"),
    [
        ("Ann\nBo\nANN", "Line 3, “ANN”: It is, or looks like, the name on line 1."),
        ("Ann\n张三、李四", "Line 2, “张三、李四”: Put one person on each line."),
        ("Ann\n13800138000", "Line 2, “13800138000”: There is no name"),
        ("Ann\n" + "W" * 21, "at most 20 characters"),
        ("Ann, " + "x" * 201, "A note has at most 200"),
        ("\n".join(f"Ann {n}" for n in range(501)), "at most 500 people"),
        ("Name\n", "No name was found"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_a_roster_with_a_fault_is_kept_in_the_form_and_adds_nobody(db, roster, cause):
    page = do("roster", roster=roster)
    assert cause in page.text
    assert (page.context["form"]["roster"].value(), User.objects.count()) == (roster, 1)


def test_a_renamed_player_signs_in_by_the_new_name(db, client):
    ann, path = new_player("Ann", password=PASSWORD), "accounts/user/{}/rename"
    new_player("Bo")
    assert "already has that name" in do(path.format(ann.pk), name="BO").text
    assert do(path.format(new_staff("support").pk), "secretary", name="Cy").status_code == 403
    do(path.format(ann.pk), "secretary", name="Annie")
    assert client.post("/accounts/login/", {"login": "annie", "password": PASSWORD}).url


def test_a_deleted_players_names_leave_the_staff_log(db):
    ann = new_player("Annabel")
    do(f"accounts/user/{ann.pk}/rename", name="Annabelle")
    assert StaffAction.objects.get().shown_details == "Annabel → Annabelle"
    personal_data.delete(ann)
    assert "Annabel" not in str(StaffAction.objects.values())


@pytest.mark.slow
def test_a_private_note_is_for_those_who_manage_members_and_goes_with_the_account(db):
    ann = new_player("Ann", note="hard of hearing")
    paths = [f"/admin/accounts/user/{end}" for end in ("", f"{ann.pk}/", "players.csv")]
    for role, sees in (("secretary", True), ("moderator", False)):
        staff = client_of(new_staff(role))
        assert [b"hard of" in staff.get(path).getvalue() for path in paths] == [sees] * 3
        assert staff.get(paths[0], {"q": "hearing"}).context["cl"].result_count == sees
    assert "hard of" not in client_of(ann).get(ann.get_absolute_url()).text
    personal_data.delete(ann)
    assert User.objects.get(pk=ann.pk).note == ""


def test_the_list_says_when_each_last_played_and_how_much(sit_in_room, frozen_time):
    table, idle = sit_in_room(), new_player(note="=1+1")
    play_to(table, 80)
    lately = client_of(new_staff()).get("/admin/accounts/user/", {"played": "lately"})
    assert [each.recent_count for each in lately.context["cl"].result_list] == [1] * 4
    frozen_time.shift(timedelta(days=31))
    staff = client_of(new_staff())
    text = staff.get("/admin/accounts/user/players.csv").getvalue().decode("utf-8-sig")
    rows = {row["Player"]: row for row in csv.DictReader(text.splitlines())}
    columns = "Last played", "Rounds in 30 days", "Rounds in all"
    played, never = (
        [rows[user.username][each] for each in columns] for user in (table.users[0], idle)
    )
    assert (played[0][:10], played[1:], never) == ("2027-01-15", ["0", "1"], ["", "0", "0"])
    assert not rows[idle.username]["Private note"].startswith("=")
    listed = staff.get("/admin/accounts/user/", {"played": "before"}).context["cl"].result_list
    assert set(listed) == set(table.users)
    assert StaffAction.objects.filter(action="export-players").exists()


def test_the_sites_name_contact_and_terms_show_where_they_are_needed(db, client):
    fields = {
        "name_zh": "夕阳红",
        "contact": "555 <0100>",
        "terms_en": "Be kind.",
        "access": "anyone",
    }
    do(f"accounts/club/{stored_club().pk}/change", **fields)
    assert re.search("<title>[^<]*夕阳红</title>", client.get("/lobby/").text)
    assert client.get("/manifest.webmanifest").json()["name"] == "夕阳红"
    assert (
        "To reach staff: <strong><bdi>555 &lt;0100&gt;"
        in client.get("/accounts/password/reset/").text
    )
    assert "you accept the" in client.get("/accounts/signup/").text
    assert "Be kind." in client.get("/terms/", headers={"Accept-Language": "zh"}).text
    assert "For 90 days" in client.get("/privacy/").text


def test_the_sites_zone_says_when_a_day_begins(db, frozen_time):
    assert next_day().isoformat() == "2027-01-16T00:00:00+00:00"
    Club.objects.create(pk=1, time_zone="Asia/Shanghai")
    assert next_day().isoformat() == "2027-01-16T00:00:00+08:00"


def test_the_checklist_is_ticked_as_things_are_done_and_can_be_hidden(db):
    def ticks():
        return [step.is_done for step in boss.get("/admin/").context["checklist"]]

    boss = client_of(new_staff())
    assert ticks() == [False] * 4
    do(f"accounts/club/{stored_club().pk}/change", name_en="Tea", contact="555", access="invited")
    do("roster", roster="Ann")
    assert client_of(new_staff("secretary")).post("/admin/hide-checklist/").status_code == 403
    assert ticks() == [True, True, True, False]
    boss.post("/admin/hide-checklist/")
    assert ticks() == []


def test_a_stale_page_does_not_open_a_closed_site(db):
    path = f"accounts/club/{stored_club().pk}/change"
    do(path, access="invited")
    assert "were changed after" in do(path, access="anyone", contact="555").text
    assert stored_club().access == "invited"


def test_only_a_superuser_gives_a_name_that_sounds_like_staff(db):
    assert "taken for the site" in do("roster", "secretary", roster="管理员").text
    assert do("roster", roster="管理员").status_code == 302
