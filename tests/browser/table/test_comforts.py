import re
import time

from playwright.sync_api import expect

from benchmarks.harness.servers import wait_for
from tests.browser.players import PHONE, take_seat

SMALL_PHONE = {"width": 360, "height": 640}


def change_setting(page, *labels):
    page.click("#open-menu")
    page.get_by_role("button", name="Settings").click()
    for label in labels:
        with page.expect_response("**/preferences/"):
            page.get_by_label(label, exact=True).click()
    page.keyboard.press("Escape")


def tile(player, card):
    return player.page.locator(f'#hand .tile[data-card="{card}"]')


def taps(player, card, times):
    counts = []
    for _ in range(times):
        tile(player, card).tap()
        counts.append(player.chosen.count(card))
    return counts


def test_a_stack_gives_the_natural_number_and_then_takes_one_back_at_a_time(at_position):
    open_seat = at_position("stacks")
    leader, follower = open_seat(0, **PHONE), open_seat(1, **PHONE)
    for player in (leader, follower):
        change_setting(player.page, "Tiles in place of cards on a phone")
    held = int(tile(leader, "HA").get_attribute("data-copies")[1])
    assert taps(leader, "HA", held + 1) == [*range(held, -1, -1)]
    assert taps(leader, "HA", held - 1)[-1] == 2
    leader.page.tap("#play")
    expect(follower.page.locator("#prompt")).to_have_text("Play a pair of hearts.")
    assert taps(follower, "H9", 4) == [2, 1, 0, 2]


def flick(page, card, rise=70):
    """Its events state their times, so it is as fast as a finger's however busy the machine is."""
    box, touch = card.bounding_box(), page.context.new_cdp_session(page)
    x, y, began = box["x"] + 12, box["y"] + 20, time.time()
    for step, kind in enumerate(["touchStart", *["touchMove"] * 4, "touchEnd"]):
        points = [] if kind == "touchEnd" else [{"x": x, "y": y - rise * step / 4}]
        event = {"type": kind, "touchPoints": points, "timestamp": began + step * 0.004}
        touch.send("Input.dispatchTouchEvent", event)


def test_a_flick_plays_what_is_chosen_and_a_slip_of_the_finger_does_not(at_position):
    leader = at_position("leading")(0, **PHONE, reduced_motion="reduce")
    first, second = (leader.page.locator(f'[data-key="H8{copy}"]') for copy in (0, 1))
    for card in (first, second):
        flick(leader.page, card, rise=25)
    assert (leader.chosen, len(leader.cards())) == (["H8", "H8"], 25)
    flick(leader.page, first)
    expect(leader.page.locator("#play-bottom .card")).to_have_count(2)


def test_the_tap_after_a_flick_is_not_lost(at_position):
    page = at_position("leading")(0, **PHONE, reduced_motion="reduce").page
    flick(page, page.locator("#hand .card").last)
    page.tap("#open-menu")
    expect(page.locator("#menu")).to_be_visible()


def test_neither_a_second_finger_nor_a_sweep_that_rises_is_a_flick(at_position):
    leader = at_position("leading")(0, **PHONE, reduced_motion="reduce")
    touch = leader.page.context.new_cdp_session(leader.page)
    box = leader.page.locator('[data-key="H80"]').bounding_box()
    thumb = {"x": box["x"] + 12, "y": box["y"] + 20, "id": 1}
    other = thumb | {"y": thumb["y"] - 200, "id": 2}
    swept = thumb | {"x": thumb["x"] + 30}
    for kind, points in (
        ("touchStart", [thumb]),
        ("touchStart", [thumb, other]),
        ("touchEnd", [other]),
        ("touchMove", [swept]),
        ("touchMove", [swept | {"y": thumb["y"] - 120}]),
        ("touchEnd", []),
    ):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    leader.page.wait_for_timeout(500)
    assert (leader.chosen, len(leader.cards())) == (["H8", "H8"], 25)


def test_the_order_of_the_hand_and_the_face_change_at_once(at_position):
    open_seat = at_position("leading")
    player, other = open_seat(0), open_seat(1).page
    falling = player.cards()
    face = "Cat" if "panda" in other.get_attribute("#seat-left img", "src") else "Panda"
    change_setting(player.page, "Trumps last", face)
    assert player.cards() == falling[::-1]
    expect(other.locator("#seat-left img")).to_have_attribute("src", re.compile(face.lower()))
    player.page.reload()
    expect(player.page.locator("#hand .card").first).to_have_attribute("data-card", falling[-1])


def test_a_whole_round_of_four_decks_by_touch_alone(site, new_player):
    guest = new_player(**PHONE | {"viewport": SMALL_PHONE}, reduced_motion="reduce")
    page = guest.page
    page.goto(site.url)
    page.get_by_label("4 decks").tap()
    page.get_by_role("button", name="Play now against bots").tap()
    page.wait_for_selector("#hand .card")
    while wait_for(lambda: guest.status != "waiting" and guest.status, "a turn") != "over":
        seq = page.get_attribute("body", "data-seq")
        if page.inner_text("#prompt") == "Your lead.":
            flick(page, page.locator("#hand .card").last)
        else:
            if guest.chosen:
                page.tap("#clear")
            page.tap("#hint")
            page.tap("#play")
        expect(page.locator("body")).not_to_have_attribute("data-seq", seq)
    page.get_by_role("button", name=re.compile("Next round|Play another series")).tap()
    expect(page.locator("#declaring")).to_be_visible()


def tab_to(page, name):
    def press_tab():
        page.keyboard.press("Tab")
        return page.evaluate("document.activeElement.innerText") == name

    wait_for(press_tab, name)
    page.keyboard.press("Enter")


def play_by_keyboard(player, before_each=lambda: None):
    page = player.page
    while wait_for(lambda: player.status != "waiting" and player.status, "a turn") != "over":
        seq = page.get_attribute("body", "data-seq")
        before_each()
        is_lead = page.inner_text("#prompt") == "Your lead."
        for key in ("Escape", "End", "Space") if is_lead else ("Escape", "h"):
            page.keyboard.press(key)
        expect(page.locator("#play")).to_be_enabled()
        page.keyboard.press("Enter")
        expect(page.locator("body")).not_to_have_attribute("data-seq", seq)


def test_a_whole_round_of_four_decks_by_keyboard_alone(site, new_player):
    guest = new_player(reduced_motion="reduce")
    page = guest.page
    page.goto(site.url)
    wait_for(lambda: page.keyboard.press("Tab") or page.locator("[name=decks]:focus").count(), "it")
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    page.wait_for_selector('body[data-decks="4"]')
    play_by_keyboard(guest)
    expect(page.locator("#result")).to_be_focused()
    tab_to(page, page.inner_text("#ready"))
    expect(page.locator("#declaring")).to_be_visible()


def test_the_guided_round_by_keyboard_alone(site, new_player):
    guest = new_player(reduced_motion="reduce")
    page, tips = guest.page, set()
    page.goto(site.url)
    tab_to(page, "Play a guided round")
    expect(page.locator("#start")).to_be_visible()
    tab_to(page, "Deal")
    expect(page.locator(".declare:enabled").first).to_be_visible()
    page.keyboard.press("1")
    expect(page.locator("#trump")).to_have_text("spades")
    play_by_keyboard(guest, lambda: tips.add(page.inner_text("#tip")))
    assert len(tips) >= 5
    tab_to(page, "Play now against bots")
    expect(page.locator("#round-number")).to_contain_text("to level A")


def test_the_table_loads_at_most_120_kb_of_script_and_300_kb_before_the_first_card(
    site, new_player
):
    page = new_player(locale="zh-CN").page
    page.goto(site.url)
    page.route("**/*", lambda route: route.continue_())  # Routing turns the cache off.
    page.click(".pitch button")
    expect(page.locator("#hand .card").first).to_be_visible()
    loaded = page.evaluate(
        """["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
            .map((each) => [each.name, each.encodedBodySize])"""
    )
    assert 20_000 < sum(size for name, size in loaded if name.endswith(".js")) <= 120_000
    assert sum(size for _name, size in loaded) <= 300_000


def test_phrases_and_chat_are_heard_muted_and_reported(site, at_position):
    open_seat = at_position("leading")
    speaker, hearer = open_seat(0).page, open_seat(1, locale="zh-CN").page
    speaker.click("#talk")
    speaker.get_by_role("button", name="Well played!").click()
    expect(hearer.locator("#seat-left .bubble")).to_have_text("好牌！")
    speaker.get_by_label("Say something").fill("<b>hh</b> 你好")
    speaker.keyboard.press("Enter")
    hearer.reload()
    hearer.click("#talk")
    expect(hearer.locator("#chat-lines li")).to_have_text(
        ["Player 0 好牌！", "Player 0 <b>hh</b> 你好"]
    )

    row = hearer.locator("#tablemates li", has_text="Player 0")
    with hearer.expect_response("**/preferences/"):
        row.get_by_role("button", name="屏蔽").click()
    hearer.reload()
    hearer.click("#talk")
    expect(row.get_by_role("button", name="屏蔽")).to_have_attribute("aria-pressed", "true")
    expect(hearer.locator("#chat-lines li")).to_have_count(0)
    row.get_by_role("button", name="举报").click()
    hearer.get_by_label("言语或名字不文明").check()
    hearer.click("#send-report")
    expect(hearer.locator("#report-answer")).to_contain_text("谢谢")
    assert "<b>hh</b> 你好" in site.python("print(Report.objects.last().said)")


def test_settings_follow_the_account_and_a_forced_play_makes_itself(at_position):
    open_seat = at_position("one way to follow")
    first = open_seat(1).page
    change_setting(first, "Four-colour suits", "Play for me when I have no choice")
    first.click("#open-menu")
    first.get_by_role("button", name="中文").click()
    expect(first.locator("html")).to_have_attribute("lang", "zh-hans")
    first.close()

    second = open_seat(1).page
    expect(second.locator("#play-bottom .card")).to_have_count(2)
    expect(second.locator("#play")).to_have_text("出牌")
    expect(second.locator("#hand .colour-C").first).to_have_css("color", "rgb(20, 115, 47)")


def test_the_counter_the_captured_cards_and_the_tabs_title(at_position):
    open_seat = at_position("four long plays")
    page = open_seat(0).page
    expect(page).to_have_title(re.compile("Your turn"))
    page.click("#count")
    hearts = page.locator("#unseen tr").nth(2).locator("td").all_inner_texts()
    held = [page.locator(f'#hand [data-card="H{rank}"]').count() for rank in "AKQJ"]
    assert [int(unseen) + mine for unseen, mine in zip(hearts, held, strict=False)] == [2] * 4
    expect(page.locator("#no-point-cards")).to_be_visible()
    assert "Your turn" not in open_seat(1).page.title()


def test_a_spectator_sees_the_play_and_no_hand(site, store_position, new_player):
    stored = store_position("following")
    follower, spectator = take_seat(new_player(), site, stored, 1), new_player(**PHONE)
    spectator.page.goto(site.url + stored["path"])
    spectator.page.get_by_role("link", name="Just watch").click()
    expect(spectator.page.locator(".spot .card")).to_have_count(4)
    follower.make_hinted_move()
    expect(spectator.page.locator(".spot .card")).to_have_count(8)
    assert spectator.cards() == []
    expect(follower.page.locator("#spectator-words")).to_have_text("1 watching")
    expect(spectator.page.locator("#moves")).to_be_hidden()
    expect(spectator.page.locator("#levels")).to_have_text("E–W 2 · S–N 2")
    spectator.page.close()
    expect(follower.page.locator("#spectators")).to_be_hidden()


def test_house_rules_are_chosen_and_shown_to_all(site, new_player):
    host, friend = new_player().page, new_player().page
    host.goto(f"{site.url}/tables/new/")
    host.get_by_text("House rules").click()
    host.get_by_label("Failed throws cost 10").check()
    host.get_by_text("Starting position").click()
    host.get_by_label("Starting level").select_option("7")
    host.get_by_role("button", name="Open the table").click()
    friend.goto(host.input_value("#invite-link"))
    for page in (host, friend):
        expect(page.locator("main .house-rules")).to_contain_text("counts 10 points against")
    host.click("#start")
    expect(host.locator("#level")).to_have_text("7")
