"""At every size and in both languages nothing scrolls or overlaps, and each card can be hit."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.servers import wait_for

SIZES = [(360, 640), (390, 844), (844, 390), (768, 1024), (1024, 700), (1280, 800), (1366, 650)]
SMALLEST = [(320, 568), (667, 375), (640, 360)]
PARTS = (
    ".plate, .shown, .pile, #tray-cards, #tray-count, #prompt, #moves, #declaring, #hand, .brand, "
    "#facts > div, #series, .tool, .corner, #gathering"
)

FAULTS = (Path(__file__).parent / "layout_faults.js").read_text()

pytestmark = pytest.mark.parametrize("locale", ["en-US", "zh-CN"])


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


def faults_at_each_size(page, prepare=lambda: None, sizes=SIZES):
    faults = {}
    for size in sizes:
        resize(page, *size)
        prepare()
        if found := page.evaluate(FAULTS, PARTS):
            faults[size] = found
    return faults


def test_the_worst_sixty_cards(at_position, locale):
    banker = at_position("sixty cards")(0, locale=locale, reduced_motion="reduce", has_touch=True)
    page = banker.page
    assert (len(banker.cards()), len(set(banker.cards()))) == (60, 54)
    page.click("#hint")
    expect(page.locator("#tray .card")).to_have_count(8)
    assert faults_at_each_size(page) == {}

    for size in [*SIZES[:3], (1280, 800)] if locale == "en-US" else []:
        resize(page, *size)
        page.keyboard.press("Escape")
        page.evaluate(FAULTS, PARTS)
        targets = page.eval_on_selector_all("#hand .card", "all => all.map(n => ({...n.dataset}))")
        for target in targets:
            page.touchscreen.tap(*map(float, target["centre"].split(",")))
            assert banker.chosen[-1] == target["card"]
        assert len(banker.chosen) == 60


def test_four_plays_of_eight_cards(at_position, locale):
    banker = at_position("four long plays")(0, locale=locale, reduced_motion="reduce")

    def recall():
        banker.page.click("#hand .card", position={"x": 9, "y": 30})
        banker.page.click("#last-trick")
        assert len(banker.cards(".spot .card")) == 32

    assert faults_at_each_size(banker.page, recall) == {}


def test_a_refusal_covers_no_button(at_position, locale):
    follower = at_position("following")(1, locale=locale, reduced_motion="reduce")
    follower.choose("H31", "H70", "H90", "HJ0")

    def be_refused():
        follower.page.click("#play")
        expect(follower.page.locator("#prompt.is-notice")).to_be_visible()

    assert faults_at_each_size(follower.page, be_refused) == {}


@pytest.mark.parametrize("seat", [0, 1])
def test_the_kitty_and_the_status_bar_with_the_longest_names(at_position, locale, seat):
    page = at_position("long names")(seat, locale=locale, reduced_motion="reduce").page
    expect(page.locator("#kitty")).to_be_visible(visible=seat == 0)
    assert faults_at_each_size(page, sizes=SIZES + SMALLEST) == {}


@pytest.mark.parametrize("seat", [0, 1])
def test_no_word_of_the_status_bar_is_cut_on_the_narrowest_phone(at_position, locale, seat):
    page = at_position("leading")(seat, locale=locale, reduced_motion="reduce").page
    resize(page, 320, 568)
    cut = (
        "(all) => all.filter((each) => each.scrollWidth > each.clientWidth).map((e) => e.innerText)"
    )
    words = ".status :is(dt, dd)" if seat == 0 else ".status :is(dt, dd):not(#banker)"
    assert page.locator(words).evaluate_all(cut) == []


def test_an_absent_players_seat_can_be_freed_from_the_result(at_position, locale):
    page = at_position("result")(0, locale=locale, reduced_motion="reduce").page
    expect(page.locator("#absent button")).to_have_count(3)
    assert faults_at_each_size(page) == {}
    resize(page, 360, 640)
    wait_for(lambda: free_a_seat(page), "the seats to be freed")


def free_a_seat(page):
    """It is refused until they have been away for a while."""
    buttons = page.locator("#absent button")
    buttons.first.click()
    page.wait_for_timeout(200)
    return buttons.count() < 3


@pytest.mark.parametrize(("position", "part"), [("gathering", "#start"), ("result", "#ready")])
def test_before_and_after_a_round(at_position, locale, position, part):
    page = at_position(position)(0, locale=locale, reduced_motion="reduce").page
    expect(page.locator(part)).to_be_visible()
    assert faults_at_each_size(page) == {}
