"""Every page fits the narrowest phones, in both languages."""

import json
from pathlib import Path

import pytest

from tests.browser.table.test_layout import resize
from tests.clients import Visitor
from tests.servers import Site

OVERFLOW = (Path(__file__).parent / "overflow.js").read_text()
SIZES = [(320, 568), (360, 640)]


@pytest.fixture(scope="module")
def crowded(browser, tmp_path_factory):
    with Site(tmp_path_factory.mktemp("crowded"), pace=1) as site:
        site.env["EMAIL_URL"] = "smtp://127.0.0.1:1"
        site.copy_migrated_sqlite()
        stored = json.loads(site.python("from tests.browser.crowded_site import store; store()"))
        site.serve()
        Visitor(site.url).get("/healthz")
        yield site, stored


def test_the_walk_takes_in_every_route(crowded):
    assert crowded[1]["missed"] == []


@pytest.mark.parametrize("locale", ["en-US", "zh-CN"])
def test_no_page_overflows_sideways(crowded, new_player, locale):
    (site, stored), faults = crowded, {}
    for who, paths in stored["pages"].items():
        player = new_player(locale=locale, reduced_motion="reduce")
        page = player.page
        if session := stored["sessions"].get(who):
            page.context.add_cookies(
                [{"name": "shengji_session", "value": session, "url": site.url}]
            )
        for path in paths:
            assert page.goto(site.url + path).status < 500
            if page.locator("body[data-link]").count():
                page.wait_for_selector("body[data-phase]")
            for size in SIZES:
                resize(page, *size)
                if found := page.evaluate(OVERFLOW):
                    faults[who, path, size[0]] = found
        player.errors = [error for error in player.errors if "status of 4" not in error]
    assert not faults, "\n".join(map(str, faults.items()))
