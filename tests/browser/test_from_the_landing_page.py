import re

from playwright.sync_api import expect

from tests.browser.players import FRIENDS_HOST, play
from tests.servers import Site


def test_one_click_and_a_whole_round_with_bots_reloading_in_each_phase(site, new_player):
    guest = new_player()
    page = guest.page
    page.goto(site.url)
    page.get_by_role("button", name="Play now against bots").click()
    expect(page.locator("#hand .card").first).to_be_visible()
    page.reload()
    play([guest], moves=3)
    page.wait_for_selector("#hint:enabled")
    hand = guest.cards()
    page.reload()
    page.wait_for_selector("#hint:enabled")
    assert guest.cards() == hand

    play([guest])
    expect(page.locator("#result-title")).to_have_text(re.compile("You (win|lose) the round"))
    page.reload()
    expect(page.locator("#result-kitty .card")).to_have_count(8)
    tricks, kitty, total = (
        int(page.inner_text(f"#{name}").strip("+ "))
        for name in ("trick-points", "kitty-gain", "total-points")
    )
    assert tricks + kitty == total

    page.get_by_role("button", name="Next round").click()
    expect(page.locator("#round-number")).to_contain_text("Round 2")
    page.get_by_role("button", name="Leave", exact=True).click()
    expect(page.locator("#leaving")).to_contain_text("no rating and no coins")
    page.get_by_role("button", name="Leave the table").click()
    expect(page.get_by_role("button", name="Play now against bots")).to_be_visible()


def seat_four_friends(site, new_player):
    host, by_link, by_code, on_a_phone = friends = [
        new_player(locale=locale, reduced_motion="reduce")
        for locale in ("en-US", "en-US", "en-US", "zh-CN")
    ]
    host.page.goto(site.url)
    host.page.get_by_role("link", name="Open a private table").click()
    host.page.get_by_label("Your name").fill("<i>Host</i>")
    host.page.get_by_label("Rounds", exact=True).fill("2")
    host.page.get_by_text("Clock and bots").click()
    host.page.get_by_label("No clock").check()
    host.page.get_by_role("button", name="Open the table").click()
    code = host.page.inner_text(".table-code strong")

    by_link.page.goto(host.page.input_value("#invite-link"))
    for friend, url in ((by_code, site.url), (on_a_phone, f"http://{FRIENDS_HOST}:{site.port}")):
        friend.page.goto(url)
        friend.page.fill("[name=code]", code.lower())
        friend.page.keyboard.press("Enter")
    for seat, friend in enumerate(friends[1:], 1):
        friend.page.click(f'[name=seat][value="{seat}"]')
        expect(friend.page.locator("#gathering")).to_be_visible()

    assert on_a_phone.page.evaluate("isSecureContext") is False
    expect(on_a_phone.page.locator("#awaited-host")).to_have_text("等待 <i>Host</i> 开始…")
    host.page.get_by_role("button", name="Start", exact=True).click()
    return friends


def test_four_browsers_play_two_rounds_through_a_kill_of_the_server(tmp_path, new_player):
    with Site(tmp_path, pace=0.1) as site:
        server = site.serve("--host", "127.0.0.1")
        friends = seat_four_friends(site, new_player)
        play(friends, moves=7)

        def table_as_seen():
            seq = max(int(friend.page.get_attribute("body", "data-seq")) for friend in friends)
            for friend in friends:
                expect(friend.page.locator("body")).to_have_attribute("data-seq", str(seq))
                # A finished trick takes a moment to fly away.
                expect(friend.page.locator(".pile")).to_have_count(2)
            return [(each.cards(), each.cards(".spot .card"), each.status) for each in friends]

        before = table_as_seen()
        server.kill()
        for friend in friends:
            expect(friend.page.locator(".when-lost")).to_be_visible()
        site.serve("--host", "127.0.0.1")
        for friend in friends:
            expect(friend.page.locator("body")).to_have_attribute("data-link", "open")
            friend.forget_refused_connections()
        assert table_as_seen() == before

        play(friends)
        for friend in friends:
            friend.page.click("#ready")
        for friend in friends:
            expect(friend.page.locator("#result")).to_be_hidden()
        play(friends)
        for friend in friends:
            expect(friend.page.locator("#sheet-rows tr")).to_have_count(2)
        expect(friends[0].page.locator("#ready")).to_have_text("Play another series")
        assert len({friend.page.text_content("#seed") for friend in friends}) == 1
        for friend in friends:
            friend.page.close()
