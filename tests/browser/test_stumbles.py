"""Double taps, other keyboards, and what is said to those who lose a table."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.players import PHONE
from tests.browser.test_signing_out import open_table, sign_up

IS_ON_TOP = """(node) => {
  const { x, y, width, height } = node.getBoundingClientRect();
  return node.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


def press(page, key, code):
    """As a keyboard of another layout does."""
    event = {"key": key, "code": code, "bubbles": True}
    page.evaluate("(e) => document.body.dispatchEvent(new KeyboardEvent('keydown', e))", event)


def test_a_double_tap_has_one_effect(site, new_player):
    page = new_player().page
    page.goto(f"{site.url}/tables/new/")
    page.dblclick("main button[type=submit]")
    page.wait_for_selector("body[data-phase=gathering]")
    page.evaluate("for (const _ of [1, 2, 3]) setTimeout(() => start.click(), 40 * _)")
    page.wait_for_selector("body[data-phase=dealing]")
    page.dblclick("#auto", delay=60)
    page.wait_for_selector("body[data-phase=playing]")
    expect(page.locator("#auto")).to_have_attribute("aria-pressed", "true")
    assert page.locator("#prompt.is-notice").count() == 0


@pytest.mark.parametrize(("gap_ms", "is_ended"), [(200, False), (2000, True)])
def test_a_second_tap_does_not_answer_the_next_pages_question(site, new_player, gap_ms, is_ended):
    page = new_player(**PHONE).page
    page.goto(site.url)
    page.get_by_role("button", name="Play now against bots").tap()
    page.wait_for_selector("body[data-phase]")
    page.goto(site.url)
    page.get_by_role("button", name="Play a guided round").tap()
    answer = page.get_by_role("button", name="End it and start anew")
    box = answer.bounding_box()
    tap = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "at": 1000}
    # As if the tap that asked the question had been on the spot where its answer now is.
    page.evaluate("(tap) => sessionStorage.setItem('tap', JSON.stringify(tap))", tap)
    page.add_init_script(f"Date.now = () => {tap['at'] + gap_ms}")
    page.reload()
    page.evaluate("addEventListener('submit', (e) => { window.sent = true; e.preventDefault(); })")
    answer.tap()
    assert page.evaluate("Boolean(window.sent)") == is_ended
    assert page.evaluate("JSON.parse(sessionStorage.tap).at") == tap["at"] + gap_ms


def test_settings_are_saved_from_a_page_opened_before_signing_up(site, new_player):
    page = new_player().page
    open_table(page, site)
    sign_up(page.context.new_page(), site, "Old page")
    page.click("#open-menu")
    page.get_by_role("button", name="Settings").click()
    with page.expect_response("**/preferences/") as saved:
        page.check("[name=four_colours]")
    assert saved.value.status == 204


@pytest.mark.parametrize(
    ("position", "line"), [("leading", "#prompt"), ("result", "#chat .refusal")]
)
def test_a_refused_line_of_chat_is_explained_in_view(at_position, position, line):
    page = at_position(position)(0, **PHONE).page
    page.click("#talk")
    for number in range(6):
        page.fill("#say input", f"Line {number}")
        page.keyboard.press("Enter")
    expect(page.locator(line)).to_contain_text("too fast")
    page.locator(line).scroll_into_view_if_needed()
    assert page.locator(line).evaluate(IS_ON_TOP)


def test_escape_does_not_leave_a_dead_table(at_position):
    page = at_position("leading")(0).page
    page.context.new_page().goto(page.url)
    expect(page.locator("#play-here")).to_be_visible()
    for _ in range(3):
        page.keyboard.press("Escape")
    page.click("#play-here")
    expect(page.locator("body")).to_have_attribute("data-link", "open")
    expect(page.locator("#ended")).to_be_hidden()


def test_h_gives_a_hint_on_a_russian_keyboard(at_position):
    player = at_position("leading")(0)
    press(player.page, "р", "KeyH")
    expect(player.page.locator("#play")).to_be_enabled()


def test_1_declares_on_a_french_keyboard(site, new_player):
    page = new_player().page
    page.goto(site.url)
    page.get_by_role("button", name="Play a guided round").click()
    page.click("#start")
    expect(page.locator(".declare[data-kind=S]")).to_be_enabled()
    press(page, "&", "Digit1")
    expect(page.locator("#trump")).to_have_attribute("title", "spades")


def test_a_spectator_is_not_told_of_a_seat_or_coins(site, new_player):
    host, watcher = new_player().page, new_player().page
    open_table(host, site)
    watcher.goto(f"{host.url}watch/")
    watcher.wait_for_selector("body[data-phase]")
    host.click("#leave")
    host.click("#confirm-leave")
    expect(watcher.locator("#ended section:visible")).to_contain_text("nothing more to watch")


@pytest.mark.parametrize("kind", ["suspend", "ban"])
def test_someone_whom_staff_remove_is_told_so(site, new_player, kind):
    player = new_player()
    page = player.page
    open_table(page, site)
    site.python(
        "from games.tables.seating import expel;"
        f"user = Seat.objects.get(table__code={page.url.split('/')[-2]!r}).user;"
        f"user.sanctions.create(kind={kind!r}, reason='Rudeness'); expel(user.pk)"
    )
    expect(page.locator("#ended section:visible")).to_contain_text("Staff have stopped you")
    page.get_by_role("link", name="See why").click()
    expect(page.locator("main")).to_contain_text("Rudeness")
    player.errors = [error for error in player.errors if "403" not in error]


def test_the_replay_counts_down_and_leads_back_to_the_table(site, new_player):
    stored = site.python("from tests.browser.positions import store_rated; store_rated()").split()
    page = new_player(**PHONE).page
    page.context.add_cookies([{"name": "shengji_session", "value": stored[1], "url": site.url}])
    page.goto(site.url + stored[0])
    with page.context.expect_page() as opened:
        page.click("#replay")
    banner = opened.value.locator("#way-back")
    expect(banner).to_contain_text("you lose 6 rating")
    expect(banner.locator("[role=timer]")).not_to_have_text(
        banner.locator("[role=timer]").inner_text()
    )
    page.click("#ready")
    expect(banner).not_to_contain_text("in time")
    banner.get_by_role("link", name="Back to my table").click()
    opened.value.wait_for_url(page.url)


def test_the_page_ignores_a_message_that_it_does_not_know(site, new_player):
    def add_unknown_messages(route):
        def pass_on(text):
            known = json.loads(text)
            route.send(json.dumps({"type": "weather", "code": "signed_out"}))
            route.send(json.dumps({"type": "weather", "id": known.get("id")}))
            route.send(text)

        route.connect_to_server().on_message(pass_on)

    page, errors = new_player().page, []
    page.on("pageerror", lambda error: errors.append(error))
    page.route_web_socket("**/ws/**", add_unknown_messages)
    page.goto(site.url)
    page.get_by_role("button", name="Play now against bots").click()
    page.wait_for_selector("body[data-phase=dealing]")
    page.click("#auto")
    page.wait_for_selector("body[data-phase=playing]")
    assert errors == []
