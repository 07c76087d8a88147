"""One volunteer sets a site up for 150 members."""

import re

from playwright.sync_api import expect

from benchmarks.harness.servers import wait_for
from tests.browser.players import PHONE, play
from tests.browser.test_every_page import faults_of
from tests.cast import PASSWORD
from tests.servers import Site

NAMES = [
    f"{family}小{given}"
    for family in "王李张刘陈杨黄赵吴周"
    for given in "国英强兰燕明珍华梅胜芳豪娟山敏"
]
ROSTER = "序号\t姓名\t电话\n" + "".join(
    f"{n}\t{name}\t555 {n:04}\n" for n, name in enumerate(NAMES, 1)
)


A_DAY_LATER = """
import time, time_machine
from shengji.celery_app import app
app.loader.import_default_modules()
with time_machine.travel(time.time() + 86400):
    app.tasks[app.conf.beat_schedule["back_up_daily"]["task"]].apply().get()
"""


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def test_from_a_new_site_to_a_closed_season_and_a_restored_backup(new_player, tmp_path):
    for name in ("old", "new"):
        (tmp_path / name).mkdir()
    volunteer, member = new_player(timezone_id="Asia/Shanghai"), new_player(**PHONE)
    desk, phone = volunteer.page, member.page
    with Site(tmp_path / "old", pace=0.05) as site:
        site.serve()
        desk.goto(
            wait_for(lambda: re.search(r"http\S+first-run\S+", site.log.read_text()), "a link")[0]
        )
        desk.fill("[name=username]", "Volunteer")
        desk.fill("[name=password1]", PASSWORD)
        desk.fill("[name=password2]", PASSWORD)
        desk.get_by_label("Show what I type").check()
        expect(desk.locator("[name=password1]")).to_have_attribute("type", "text")
        desk.press("[name=password2]", "Enter")

        press(desk, "Name the site")
        desk.get_by_label("Name in English").fill("Sunset Club")
        desk.get_by_label("How to reach staff").fill("555 0100")
        expect(desk.get_by_label("Time zone")).to_have_value("Asia/Shanghai")
        desk.get_by_label("whoever has the invitation link").check()
        press(desk, "Save")
        phone.goto(site.url)
        expect(phone.locator("main")).to_contain_text("This site is for members.")
        assert faults_of(phone) == []

        press(desk, "Bring your people in")
        press(desk, "Paste a roster")
        desk.get_by_label("Names").fill(ROSTER)
        press(desk, "Continue")
        expect(desk.locator("#consequences")).to_contain_text("New members: 150.")
        press(desk, "Confirm")
        expect(desk.locator(".slip svg")).to_have_count(150)
        assert len(re.findall(rb"/Type /Page\b", desk.pdf(format="A4"))) == 15

        phone.goto(desk.locator(".slip", has_text=NAMES[77]).locator(".link").inner_text())
        press(phone, f"Sign in as {NAMES[77]}")
        press(phone, "Start playing")
        phone.locator(".room", has_text="Beginners").get_by_role("button").first.click()
        phone.wait_for_selector("body[data-phase]")
        play([member])
        phone.goto(f"{site.url}/leaderboards/coins/?period=week")
        expect(phone.locator(".leaders")).to_contain_text(NAMES[77])

        press(desk, "Console")
        for name in ("Seasons", "Close the season", "Continue", "Confirm"):
            press(desk, name)
        expect(desk.locator("#result_list")).to_contain_text("Season 2")

        site.python(A_DAY_LATER)
        desk.goto(f"{site.url}/admin/")
        press(desk, "Download a backup")
        daily = desk.locator("option", has_text="Daily").first.get_attribute("value")
        desk.select_option("[name=backup]", daily)
        desk.fill("[name=password]", PASSWORD)
        with desk.expect_download() as download:
            press(desk, "Download")
        download.value.save_as(tmp_path / "kept.backup")
        phone.goto("about:blank")

    with Site(tmp_path / "new") as elsewhere:
        assert "The books are sound" in elsewhere.run("restore", tmp_path / "kept.backup").stdout
        elsewhere.serve()
        phone.goto(f"{elsewhere.url}/leaderboards/coins/?period=1")
        expect(phone.locator(".leaders .is-mine")).to_contain_text(NAMES[77])
        expect(phone).to_have_title(re.compile("Sunset Club"))
        phone.goto("about:blank")
