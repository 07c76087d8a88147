"""At laptop sizes nothing scrolls or overlaps, and each card can be hit."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

SIZES = [(1280, 800), (1366, 650), (1024, 700), (1920, 1000)]
PARTS = ".plate, .shown, .pile, #tray-cards, #prompt, #moves, #hand, .brand, #facts > div, .tools"

FAULTS = (Path(__file__).parent / "layout_faults.js").read_text()


def faults_at_each_size(page, prepare=lambda: None):
    faults = {}
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(
            "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )
        prepare()
        if found := page.evaluate(FAULTS, PARTS):
            faults[width, height] = found
    return faults


@pytest.mark.parametrize("locale", ["en-US", "zh-CN"])
def test_sixty_cards(at_position, locale):
    banker = at_position("sixty cards")(0, locale=locale, reduced_motion="reduce")
    banker.page.click("#hint")
    expect(banker.page.locator("#tray .card")).to_have_count(8)
    assert len(banker.cards()) == 60
    assert faults_at_each_size(banker.page) == {}


@pytest.mark.parametrize("locale", ["en-US", "zh-CN"])
def test_four_plays_of_eight_cards(at_position, locale):
    banker = at_position("four long plays")(0, locale=locale, reduced_motion="reduce")

    def recall():
        banker.page.click("#hand .card", position={"x": 9, "y": 30})
        banker.page.click("#last-trick")
        assert len(banker.cards(".spot .card")) == 32

    assert faults_at_each_size(banker.page, recall) == {}
