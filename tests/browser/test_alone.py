"""Someone who comes alone, on a small phone: today's deal, the coach, a second try, the climb."""

import json
from collections import Counter

import pytest
from playwright.sync_api import expect

from benchmarks.harness.crowd import choose
from benchmarks.harness.servers import wait_for
from tests.browser.players import PHONE, play, take_seat

SMALL = PHONE | {"viewport": {"width": 360, "height": 640}, "reduced_motion": "reduce"}


def views_of(page):
    views = []

    def hear(frame):
        if (message := json.loads(frame))["type"] == "view":
            views.append(message)

    page.on(
        "websocket", lambda socket: "/tables/" in socket.url and socket.on("framereceived", hear)
    )
    return views


def play_unaided(player, views):
    page, played = player.page, set()

    def is_due():
        page.wait_for_timeout(20)
        view = views[-1]
        is_mine = view["round"].get("to_move") == view["seat"] and view["turn"] not in played
        return is_mine or view["stage"] != "round"

    while wait_for(is_due, "my turn") and (view := views[-1])["stage"] == "round":
        played.add(view["turn"])
        cards = choose(view["round"]).split()
        if len(cards) == len(player.cards()) and ("trick" in view["round"] or len(cards) == 1):
            continue
        if player.chosen:
            page.tap("#clear")
        for card, copies in Counter(cards).items():
            for copy in range(copies):
                page.locator(f'#hand [data-card="{card}"]').nth(copy).tap(
                    position={"x": 9, "y": 20}
                )
        page.tap("#play")


@pytest.mark.parametrize("locale", ["en-US", "zh-CN"])
def test_from_todays_deal_to_the_coach_and_a_second_try(site, new_player, locale):
    site.python("from tests.games.daily.sitting import store_todays; store_todays()")
    player = new_player(**SMALL, locale=locale)
    page, views = player.page, views_of(player.page)
    page.goto(site.url)
    page.locator('a[href="/daily/"]').tap()
    page.locator("#my-deal button").tap()
    expect(page.locator("#hand .card").first).to_be_visible(timeout=60_000)
    for help_ in ("#hint", "#auto"):
        expect(page.locator(help_)).to_be_hidden()
    play_unaided(player, views)
    expect(page.locator('#afterword a[href^="/accounts/signup/"]')).to_be_visible()
    page.locator('#result footer a[href^="/daily/"]').tap()
    expect(page.locator("#line")).to_contain_text("/daily/")
    expect(page.locator("#calendar .is-played")).to_have_count(1)

    page.locator('#my-deal a[href$="/replay/"]').tap()
    expect(page.locator(".held .card").first).to_be_visible()
    page.tap("#ask-coach")
    expect(page.locator("#remarks .why").first).to_be_visible(timeout=120_000)
    remark = page.locator("#remarks li").first
    why = remark.locator(".why").inner_text()
    remark.locator("a").tap()
    page.reload()
    expect(page.locator("#advice .why")).to_have_text(why)

    page.tap("#try-again")
    page.locator("#trying [type=submit]").tap()
    expect(page.locator("#hint")).to_be_enabled()
    for _ in range(20):
        page.tap("#hint")
        expect(page.locator("#play")).to_be_enabled()
        if page.locator("#prompt.is-reason").count():
            break
        play([player], moves=1)
    expect(page.locator("#prompt.is-reason")).to_be_visible()
    page.tap("#auto")
    expect(page.locator("#comparison .verdict")).to_be_visible(timeout=60_000)


@pytest.mark.parametrize("locale", ["en-US", "zh-CN"])
def test_a_new_title_and_room_are_celebrated(site, new_player, locale):
    stored = json.loads(
        site.python("from tests.browser import positions; positions.store_climbed()")
    )
    page = take_seat(new_player(**SMALL, locale=locale), site, stored, 0).page
    expect(page.locator("#afterword .reached")).to_have_count(2)
    page.goto(f"{site.url}/lobby/")
    expect(page.locator(".climb progress")).to_have_count(2)
    page.locator('header a[href^="/players/"]').last.tap()
