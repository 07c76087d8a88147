"""Four people on phones: an exchange, a take-back, a pause, a spectator and a change of terms."""

import json

from playwright.sync_api import expect

from tests.browser.players import PHONE, play, take_seat

SMALL = PHONE | {"viewport": {"width": 360, "height": 640}, "reduced_motion": "reduce"}


def test_an_evening_at_home(site, new_player):
    stored = json.loads(site.python("from tests.browser import positions; positions.store_home()"))
    players = [
        take_seat(new_player(**SMALL, locale=locale), site, stored, seat)
        for seat, locale in enumerate(("en-US", "en-US", "zh-CN", "en-US"))
    ]
    host, east, west, north = pages = [each.page for each in players]
    spectator = new_player(**SMALL)
    auntie = spectator.page
    auntie.goto(site.url + stored["path"])
    auntie.get_by_role("link", name="Just watch").tap()
    auntie.get_by_label("Your name").fill("Auntie")
    auntie.get_by_role("button", name="Watch by name").tap()

    expect(east.locator("#play")).to_have_text("Pass")
    east.locator('#hand [data-card="H2"]').first.tap(position={"x": 9, "y": 20})
    east.get_by_role("button", name="Exchange").tap()
    expect(host.locator("#trump")).to_contain_text("hearts")
    expect(east.locator("#play")).to_have_text("Bury 0/8")
    host.tap("#kitty")
    expect(host.locator("#kitty-points")).to_contain_text("since taken")
    host.tap("#kitty")
    players[1].make_hinted_move()
    for page in (west, north, host):
        expect(page.locator("#play")).to_be_enabled()
        page.tap("#play")

    expect(host.locator("#prompt")).to_have_text("Your lead.")
    hand = players[0].cards()
    players[0].make_hinted_move()
    host.get_by_role("button", name="Take back").tap()
    expect(east.locator("#hold-detail")).not_to_be_empty()
    for page in (east, west, north):
        page.tap("#agree")
    expect(host.locator("#hand .card")).to_have_count(len(hand))

    host.tap("#open-menu")
    host.get_by_role("button", name="Host's controls").tap()
    buttons = host.locator("#host-seats button")
    places = [each.bounding_box() for each in buttons.all()]
    host.get_by_role("button", name="Remove").first.tap()
    expect(host.get_by_role("button", name="Sure?")).to_be_visible()
    assert [each.bounding_box() for each in buttons.all()] == places
    host.locator("#hosting [data-closes]").tap()

    north.tap("#open-menu")
    north.get_by_role("button", name="Show my hand").tap()
    expect(auntie.locator("#hand .card").first).to_be_visible()
    expect(host.locator(".tag", has_text="Hand shown")).to_be_visible()
    north.tap("#pause")
    for page in (*pages, auntie):
        expect(page.locator("#hold")).to_be_visible()
    auntie.tap("#talk")
    auntie.get_by_label("Say something").fill("Tea, anyone?")
    auntie.get_by_role("button", name="Send").tap()
    expect(east.locator("#chat-lines")).to_contain_text("Auntie (watching) Tea, anyone?")
    west.tap("#resume")
    play(players)

    host.locator("#result [data-opens=hosting]").tap()
    host.get_by_role("link", name="Change the terms").tap()
    host.get_by_label("3 decks").check()
    host.get_by_role("button", name="Change the terms").tap()
    for page in (east, north):
        expect(page.locator("#terms-changed")).to_be_visible()
        expect(page.locator("#gathering .terms")).to_contain_text("3 decks")
    host.locator("#gathering [data-opens=hosting]").tap()
    host.get_by_label("Move Player 1").select_option("2")
    expect(host.locator("#seat-top .name")).to_have_text("Player 1")
    host.locator("#hosting [data-closes]").tap()
    host.tap("#start")
    for page in pages:
        expect(page.locator("#hand .card").nth(38)).to_be_visible()
    for each in (*players, spectator):
        each.forget_busy_answers()


def test_a_host_ends_an_open_series_to_change_its_terms(site, new_player):
    player = new_player(**SMALL)
    host = player.page
    host.goto(f"{site.url}/tables/new/?preset=family")
    host.get_by_role("button", name="Open the table").tap()
    host.tap("#start")
    play([player])
    host.tap("#open-menu")
    host.locator("#menu [data-opens=hosting]").tap()
    host.get_by_role("button", name="End this series").tap()
    # A double tap counts as one.
    host.wait_for_timeout(700)
    host.get_by_role("button", name="Sure?").tap()
    expect(host.locator("#series-stopped")).to_be_visible()
    expect(host.get_by_role("link", name="Change the terms")).to_be_visible()
