"""Whole rounds of five and of eight on a small phone, and the calls that players get wrong."""

import pytest
from playwright.sync_api import expect

from tests.browser.players import play
from tests.browser.test_at_home import SMALL


@pytest.mark.parametrize(("seats", "decks", "locale"), [(5, 3, "en-US"), (8, 4, "zh-CN")])
def test_a_round_against_bots_from_the_landing_page(site, new_player, seats, decks, locale):
    player = new_player(**SMALL, locale=locale)
    page = player.page
    page.goto(site.url)
    page.tap(".more-choices summary")
    page.tap(f'[name=seats][value="{seats}"]')
    expect(page.locator(f'[name=decks][value="{decks}"]')).to_be_checked()
    expect(page.locator("[name=bots][value=club]")).to_be_checked()
    page.tap(".more-choices [type=submit]")
    expect(page.locator("#ring .seat")).to_have_count(seats)
    play([player], 6)
    page.reload()
    expect(page.locator("#calls li")).to_have_count(seats // 2 - 1)
    play([player])
    expect(page.locator("#seat-rows tr:visible")).to_have_count(seats)
    replay = page.get_attribute("#replay", "href")
    page.goto(site.url + replay.removesuffix("replay/"))
    page.tap("#check-deal")
    expect(page.locator("#verdict")).to_have_class("gain")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_banker_is_told_what_they_hold_and_warned_before_losing_a_call(at_position):
    banker = at_position("6 finding_friends buried")(0, **SMALL)
    page = banker.page
    page.get_by_label("Card of call 1").select_option("HA")
    page.get_by_label("Copy of call 1").select_option("1")
    page.get_by_label("Card of call 2").select_option("HA")
    expect(page.get_by_label("Copy of call 2").locator("option").first).to_be_disabled()
    page.get_by_label("Card of call 2").select_option("DA")
    page.get_by_label("Copy of call 2").select_option("1")
    expect(page.locator("#call-choices .is-warning").last).to_contain_text("the call is lost")
    page.get_by_role("button", name="Call", exact=True).tap()
    expect(page.locator("#calls li")).to_have_count(2)

    page.tap('#hand [data-key="DA0"]', position={"x": 9, "y": 20})
    expect(page.locator("#prompt")).to_contain_text("the call is lost")
    page.tap("#play")
    expect(page.locator("#play")).to_have_text("Play anyway")
    assert banker.cards(".spot .card") == []
    page.wait_for_timeout(600)
    page.tap("#play")
    expect(page.locator("#calls .is-lost")).to_have_count(1)


def test_a_friend_is_shown_with_their_card_and_not_before(at_position):
    open_as = at_position("5 finding_friends following")
    friend, other = open_as(1, **SMALL).page, open_as(2, **SMALL).page
    expect(other.locator(".seat.is-unknown")).to_have_count(4)
    friend.tap('#hand [data-key="HA0"]', position={"x": 9, "y": 20})
    expect(friend.locator("#prompt")).to_contain_text("you would join the banker")
    friend.tap("#play")
    expect(other.locator(".moment-friend")).to_be_attached()
    expect(other.locator("#seat-left .tag-friend [role=img]")).to_have_accessible_name(
        "A of hearts"
    )
    expect(other.locator("#prompt")).to_contain_text("is the banker's friend")
    expect(other.locator("#side")).to_have_text("Attacking")


def test_someone_adds_a_seat_between_rounds(site, new_player):
    host, guest = new_player(**SMALL), new_player(**SMALL)
    host.page.goto(f"{site.url}/tables/new/?preset=friends")
    host.page.tap('[name=decks][value="2"]')
    host.page.get_by_role("button", name="Open the table").tap()
    host.page.tap("#start")
    expect(
        host.page.locator("#calls li").or_(host.page.locator("#play:visible")).first
    ).to_be_visible()
    host.page.tap("#auto")
    expect(host.page.locator("#ready")).to_be_visible(timeout=90_000)
    guest.page.goto(host.page.url)
    guest.page.get_by_role("button", name="Add a seat").tap()
    expect(host.page.locator("#awaited")).to_contain_text("The next round has 6 seats")
    for player in (guest, host):
        player.page.tap("#ready")
    for player in (guest, host):
        expect(player.page.locator("#hand .card").nth(16)).to_be_attached()
        expect(player.page.locator("#ring .seat")).to_have_count(6)
