"""An operator's first hour."""

import re

from playwright.sync_api import expect

from benchmarks.harness.servers import wait_for
from tests.browser.test_every_page import faults_of
from tests.cast import PASSWORD

A_LOST_ROUND = """
import time, time_machine
from tests.games.series.results import play_to
from tests.games.tables.sitting import RoomSitting
with time_machine.travel(time.time(), tick=False) as traveller:
    table = RoomSitting(traveller)
    play_to(table, 80)
print(table.users[0].username)
"""


def test_staff_trace_a_complaint_from_the_first_run_link_to_a_refund(new_site, new_player):
    # The round is played first, since the server's sweep would join in.
    new_site.run("migrate")
    complainant, page, faults = new_site.python(A_LOST_ROUND), new_player().page, []
    new_site.serve()
    link = wait_for(lambda: re.search(r"http\S+first-run\S+", new_site.log.read_text()), "the link")

    def go(role, name):
        page.wait_for_load_state()
        faults.extend(faults_of(page))
        page.get_by_role(role, name=name, exact=True).first.click()

    page.goto(link[0])
    page.get_by_label("Name").fill("Boss")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password (again)").fill(PASSWORD)
    go("button", "Create the account")
    page.get_by_label("Find a player").fill(complainant.lower())
    go("button", "Search")
    go("link", complainant)
    expect(page.locator(".facts")).to_contain_text("4,900")
    go("link", "Round #1")
    go("link", "Payout")
    go("link", "Reverse the settlement")
    page.get_by_label("Reason").fill("The server was at fault")
    go("button", "Continue")
    expect(page.locator("#consequences")).to_contain_text(f"100 coins to {complainant}")
    go("button", "Confirm")
    go("link", complainant)
    expect(page.locator(".facts")).to_contain_text("5,000")
    go("link", "Dashboard")
    go("button", "Run the audit now")
    expect(page.locator("#audit")).to_contain_text("The books are sound.")
    go("button", "中文")
    go("link", "操作日志")
    expect(page.locator("#result_list")).to_contain_text("撤销结算")
    page.set_viewport_size({"width": 360, "height": 1600})
    expect(page.get_by_role("cell", name="The server was at fault")).to_be_in_viewport(ratio=1)
    assert [fault for fault in faults if fault != "Boss"] == []
