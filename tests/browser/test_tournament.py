"""A club's evening, from the organiser's form to the standings."""

import json
import re

from playwright.sync_api import expect

from tests.browser.players import PHONE, play

NAMES = ["老王", "东东", "Nan", "西西", "Bei"]
SIGN_UP = f"""
import json
from tests.browser.positions import session_of
from tests.cast import new_player
print(json.dumps([session_of(new_player(name)) for name in {NAMES!r}]))
"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_tournament_from_its_form_to_its_standings(site, new_player):
    organiser, *players = everyone = [new_player(**PHONE if n == 1 else {}) for n in range(5)]
    for player, session in zip(everyone, json.loads(site.python(SIGN_UP)), strict=True):
        cookie = {"name": "shengji_session", "value": session, "url": site.url}
        player.page.context.add_cookies([cookie])
        player.page.goto(f"{site.url}/tournaments/")
    desk = organiser.page
    desk.get_by_role("link", name="Organise a tournament").click()
    desk.get_by_label("Name of the tournament").fill("周末赛")
    desk.get_by_label("Stages").fill("1")
    desk.get_by_label("Rounds", exact=True).fill("1")
    press(desk, "Create the tournament")
    address = desk.url
    expect(desk.locator("time").first).to_have_text(re.compile(r"\d\d:\d\d UTC([+-][\d:]+)?$"))
    desk.get_by_role("link", name="Paste a list").click()
    desk.get_by_label("A pair, or one player, on each line").fill("1. 西西、bei")
    press(desk, "Preview")
    press(desk, "Add 2 players")

    players[0].page.goto(address)
    players[0].page.get_by_label("Your partner's name").fill("nan")
    press(players[0].page, "Enter as a pair")
    for player in players:
        player.page.goto(address)
        press(player.page, "Check in")
    expect(desk.locator("#entries").get_by_text("Checked in")).to_have_count(4)
    desk.get_by_role("link", name="Start now").click()
    press(desk, "Start now")
    expect(desk.locator("#standings tbody td:nth-child(3)")).to_have_text(["0", "0"])
    desk.evaluate("window.isSamePage = true")

    for player in players:
        press(player.page, "I am ready")
    play(players)
    expect(players[0].page.locator("#result-title")).to_have_text(re.compile("match"))
    expect(desk.locator("#status")).to_have_text("Finished")
    points = desk.locator("#standings tbody td:nth-child(3)").all_inner_texts()
    assert points in (["2", "0"], ["1", "1"])
    assert desk.evaluate("window.isSamePage")
    desk.get_by_role("link", name="Replay 1").click()
    expect(desk).to_have_url(re.compile("/replay/"))
