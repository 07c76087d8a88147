"""The layout checks at five to eight seats, each with the most cards that a hand can have."""

import pytest
from playwright.sync_api import expect

from tests.browser.table.test_layout import SIZES, faults_at_each_size

TABLES = [f"{seats} finding_friends" for seats in (5, 6, 7, 8)]
pytestmark = pytest.mark.parametrize("locale", ["en-US", "zh-CN"])


@pytest.fixture
def open_at(at_position, locale):
    return lambda name, seat=0: at_position(name)(seat, locale=locale, reduced_motion="reduce").page


@pytest.mark.parametrize("table", TABLES)
def test_burying_and_calling(open_at, table):
    page = open_at(f"{table} burying")
    page.click("#hint")
    expect(page.locator("#play")).to_be_enabled()
    assert faults_at_each_size(page, sizes=SIZES) == {}
    page.click("#play")
    expect(page.locator("#calling")).to_be_visible()
    assert faults_at_each_size(page, sizes=SIZES) == {}


@pytest.mark.parametrize("table", [*TABLES, "8 fixed_sides"])
def test_long_plays(open_at, table):
    seats = int(table[0])
    page = open_at(f"{table} long plays", seats - 1)
    expect(page.locator(".spot .card")).to_have_count(4 * (seats - 1))
    assert faults_at_each_size(page, sizes=SIZES) == {}


@pytest.mark.parametrize("table", [TABLES[0], TABLES[-1]])
def test_a_friend_beside_each_panel(open_at, table):
    page = open_at(f"{table} friend")
    expect(page.locator(".tag-friend:visible")).to_have_count(1)
    assert faults_at_each_size(page, sizes=SIZES) == {}
    for panel in ("#count", "#last-trick", "#kitty", "#talk"):
        page.click(panel)
        assert faults_at_each_size(page, sizes=SIZES) == {}, panel
        page.click(panel)


@pytest.mark.parametrize("table", TABLES)
def test_gathering(open_at, table):
    page = open_at(f"{table} gathering")
    assert faults_at_each_size(page, sizes=SIZES) == {}
    page.click("#gathering [data-opens=hosting]")
    assert faults_at_each_size(page, sizes=SIZES) == {}


@pytest.mark.parametrize("table", TABLES)
def test_the_result_and_the_replay(site, open_at, table):
    page = open_at(f"{table} result")
    expect(page.locator("#seat-rows tr:visible")).to_have_count(int(table[0]))
    assert faults_at_each_size(page, sizes=SIZES) == {}
    page.goto(site.url + page.get_attribute("#replay", "href") + "#at=8")
    expect(page.locator(".held .fan")).to_have_count(int(table[0]))
    assert faults_at_each_size(page, sizes=SIZES) == {}
