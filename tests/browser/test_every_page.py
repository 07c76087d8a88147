"""axe-core on every page, and no English left on a Chinese one."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.players import PHONE
from tests.servers import ROOT

AXE = ROOT / "node_modules/axe-core/axe.min.js"
SAME_IN_CHINESE = {
    "English",
    "Player",
    "Rival",
    "Enter",
    "Esc",
    "Cookie",
    "Tab",
    "host",
    "Safari",
    "Chrome",
}

LANGUAGES = [{"locale": "en-US"}, {"locale": "zh-CN"} | PHONE]


def faults_of(page):
    if not AXE.exists():
        pytest.skip("axe-core is not installed; `npm ci` installs it")
    page.evaluate(f"() => {{ if (!window.axe) {{ {AXE.read_text()} }} }}")
    found = page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")["violations"]
    faults = [
        (each["id"], each["nodes"][0]["target"], each["nodes"][0]["failureSummary"])
        for each in found
        if each["impact"] in ("serious", "critical")
    ]
    if page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth"):
        faults.append("scrolls sideways")
    if page.get_attribute("html", "lang") == "zh-hans":
        faults += (
            set(re.findall(r"\b[A-Za-z][a-z]{2,}\b", page.inner_text("body"))) - SAME_IN_CHINESE
        )
    return faults


@pytest.fixture(scope="module")
def stored(site):
    return json.loads(site.python("from tests.browser.positions import store_pages; store_pages()"))


@pytest.mark.parametrize("options", LANGUAGES, ids=["English laptop", "Chinese phone"])
def test_pages(site, stored, new_player, options):
    player, faults = new_player(**options), {}
    for who, paths in stored["pages"].items():
        if session := stored["sessions"].get(who):
            cookie = {"name": "shengji_session", "value": session, "url": site.url}
            player.page.context.add_cookies([cookie])
        for path in paths:
            assert player.page.goto(site.url + path).status == (404 if "nowhere" in path else 200)
            if found := faults_of(player.page):
                faults[path] = found
    player.errors = [error for error in player.errors if "404" not in error]
    assert faults == {}


@pytest.mark.parametrize("options", LANGUAGES, ids=["English laptop", "Chinese phone"])
@pytest.mark.parametrize("position", ["gathering", "burying", "following", "result"])
def test_the_table(at_position, options, position):
    page = at_position(position)(
        int(position == "following"), **options, reduced_motion="reduce"
    ).page
    expect(page.locator("#result")).to_be_visible(visible=position == "result")
    faults = faults_of(page)
    for button in (
        ("#count", "#talk", "#open-menu", "[data-opens=settings-dialog]")
        if position == "following"
        else ()
    ):
        page.click(button)
        faults += faults_of(page)
    assert faults == []
