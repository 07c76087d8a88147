"""At every size and in both languages nothing scrolls or overlaps, and each card can be hit."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.harness.servers import wait_for
from tests.browser.players import position_store, take_seat
from tests.servers import Site

SIZES = [(320, 568), (360, 640), (390, 844), (844, 390), (1280, 800)]
OTHER_SIZES = [(667, 375), (768, 1024), (1024, 700), (1366, 650)]
PARTS = (
    ".plate, .pile > .fan:not(#recall *), .held > .fan, #tray-cards, #tray-count, #prompt, #moves, "
    "#declaring, #stepping, #hand, .brand, #facts > div, #score, #series, .tools > *, .corner, "
    "#gathering, #result, .strip, #chat, #at-stake:not(:empty), #window-clock, "
    "#calls li, #calling, #one-hand .fan"
)

FAULTS = (Path(__file__).parent / "layout_faults.js").read_text()

pytestmark = pytest.mark.parametrize("locale", ["en-US", "zh-CN"])


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


def faults_at_each_size(page, prepare=lambda: None, sizes=SIZES + OTHER_SIZES):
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

    for size in SIZES if locale == "en-US" else []:
        resize(page, *size)
        page.keyboard.press("Escape")
        page.evaluate(FAULTS, PARTS)
        targets = page.eval_on_selector_all("#hand .card", "all => all.map(n => ({...n.dataset}))")
        for target in targets:
            page.touchscreen.tap(*map(float, target["centre"].split(",")))
            assert banker.chosen[-1] == target["card"]
        assert len(banker.chosen) == 60


@pytest.mark.parametrize("panel", [None, "#count", "#last-trick", "#kitty", "#talk"])
def test_the_longest_plays_stay_in_view_beside_each_panel(at_position, locale, panel):
    banker = at_position("three long plays")(0, locale=locale, reduced_motion="reduce")
    if panel:
        banker.page.click(panel)
    assert len(banker.cards(".spot .card")) == 36
    assert faults_at_each_size(banker.page) == {}


def test_the_deal_and_its_declaring_window(tmp_path, new_player, locale):
    with Site(tmp_path, pace=10) as site, position_store(site) as store:
        site.serve()
        player = new_player(locale=locale, reduced_motion="reduce")
        page = take_seat(player, site, store("all dealt"), 0).page
        page.click(".declare[data-kind=H]")
        expect(page.locator("#play-bottom .card")).to_have_count(2)
        expect(page.locator("#window-clock")).to_be_visible()
        assert faults_at_each_size(page) == {}
        page.close()


@pytest.mark.parametrize("setting", ["tiles", "large_type"])
def test_tiles_and_large_type_fit_too(at_position, locale, setting):
    page = at_position("three long plays")(0, locale=locale, reduced_motion="reduce").page
    page.click("#open-menu")
    assert faults_at_each_size(page, sizes=SIZES) == {}
    page.click("[data-opens=settings-dialog]")
    page.check(f"[name={setting}]")
    assert faults_at_each_size(page, sizes=SIZES) == {}
    page.keyboard.press("Escape")
    assert faults_at_each_size(page, sizes=SIZES) == {}


def test_no_trump_fits_the_status_bar(at_position, locale):
    page = at_position("no trump")(0, locale=locale, reduced_motion="reduce").page
    assert faults_at_each_size(page) == {}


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
    assert faults_at_each_size(page) == {}


@pytest.mark.parametrize("seat", [0, 1])
def test_no_word_of_the_status_bar_is_cut_on_the_narrowest_phone(at_position, locale, seat):
    page = at_position("leading")(seat, locale=locale, reduced_motion="reduce").page
    resize(page, 320, 568)
    cut = (
        "(all) => all.filter((each) => each.scrollWidth > each.clientWidth).map((e) => e.innerText)"
    )
    words = ".status :is(dt, dd)" if seat == 0 else ".status :is(dt, dd):not(#banker)"
    assert page.locator(words).evaluate_all(cut) == []


def test_an_absent_players_seat_can_be_freed_beside_the_result(at_position, locale):
    page = at_position("result")(0, locale=locale, reduced_motion="reduce").page
    offers = page.locator(".offer:visible")
    expect(offers).to_have_count(3)
    resize(page, 360, 640)

    def free_a_seat():
        """It is refused until they have been away for a while."""
        offers.first.click()
        page.wait_for_timeout(600)
        return offers.count() < 3

    wait_for(free_a_seat, "a seat to be freed")


@pytest.mark.parametrize(("position", "part"), [("gathering", "#start"), ("result", "#ready")])
def test_before_and_after_a_round(at_position, locale, position, part):
    page = at_position(position)(0, locale=locale, reduced_motion="reduce").page
    expect(page.locator(part)).to_be_visible()
    assert faults_at_each_size(page) == {}
    page.click("#talk")
    assert faults_at_each_size(page) == {}


@pytest.mark.parametrize("position", ["result", "four-deck result"])
def test_the_replay_has_each_hand_at_its_seat(site, at_position, locale, position):
    page = at_position(position)(0, locale=locale, reduced_motion="reduce").page
    page.wait_for_selector("#replay")
    page.goto(site.url + page.get_attribute("#replay", "href") + "#at=6")
    expect(page.locator(".held .fan")).to_have_count(4)
    assert faults_at_each_size(page) == {}
