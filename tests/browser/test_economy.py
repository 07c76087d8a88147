"""Rating and coins as a player meets them."""

import re

from playwright.sync_api import expect

from tests.browser.players import play
from tests.cast import PASSWORD


def number(text):
    return int(re.sub("[^0-9-]", "", text.replace("−", "-")) or 0)


def sign_up(player, site, name):
    page = player.page
    page.goto(site.url)
    page.get_by_role("link", name="Sign up").click()
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password (again)").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    expect(page.locator(".purse")).to_contain_text("5,000")
    return page


def enter(page, room):
    page.get_by_role("article", name=room).get_by_role("button", name="Quick match").click()


def statement(page, site):
    """In a second tab: each transfer's words, and its two figures."""
    tab = page.context.new_page()
    tab.goto(f"{site.url}/wallet/")
    lines = [
        (
            row.locator("a").text_content(),
            *map(number, row.locator(".number").all_text_contents()),
        )
        for row in tab.locator("#statement tbody tr").all()
    ]
    wallet = number(tab.inner_text("#available")), number(tab.inner_text("#frozen"))
    tab.close()
    return wallet, lines


def test_a_coin_round_and_then_an_escape(site, new_player):
    player = new_player(reduced_motion="reduce")
    page = sign_up(player, site, "王小明")
    expect(page.get_by_role("article", name="Beginners")).to_contain_text("Most for a round500")
    enter(page, "Beginners")
    expect(page.locator("#stakes")).to_contain_text("Up to 500, frozen")
    expect(page.locator("#purse")).to_have_text("4,500")
    expect(page.locator(".tag", has_text="Novice bot")).to_have_count(3)
    expect(page.locator("#seat-bottom .tag-title")).to_be_visible()
    page.click("#talk")
    expect(page.locator("#targets label")).to_have_count(2)
    assert statement(page, site)[0] == (4500, 500)

    play([player])
    coins, rating = (number(page.text_content(f"#{name}-gain")) for name in ("coins", "rating"))
    assert (
        (coins > 0) == (rating > 0) == (page.text_content("#result-title") == "You win the round")
    )
    page.get_by_role("button", name="Next round").click()
    expect(page.locator("#purse")).to_have_text(f"{4500 + coins:,}")
    wallet, lines = statement(page, site)
    assert wallet == (4500 + coins, 500)
    paid = ("Round won", coins, 0) if coins > 0 else ("Round lost", 0, coins)
    assert paid in lines

    page.get_by_role("button", name="Leave", exact=True).click()
    expect(page.locator("#leaving-cost")).to_contain_text("It costs you 8 rating and 100 coins.")
    page.get_by_role("button", name="Leave the table").click()
    expect(page.locator("#escape")).to_contain_text("王小明 escaped during this round")
    wallet, lines = statement(page, site)
    assert (wallet, lines[1]) == ((4900 + coins, 0), ("Escape", 0, -100))
    page.get_by_role("link", name="王小明").first.click()
    assert number(page.inner_text("#rating")) == rating - 8
    assert site.run("audit").returncode == 0


def test_the_lobby_is_live_and_the_others_are_told_of_an_escape(site, new_player):
    site.python("from tests.cast import room_without_bots; room_without_bots()")
    first, *others = [sign_up(new_player(), site, f"Rival {number}") for number in range(4)]
    enter(first, "Middle stakes")
    expect(first.locator("#missing")).to_have_text("Waiting for 3 more players…")
    room = others[0].get_by_role("article", name="Middle stakes")
    expect(room).to_contain_text("1 waiting")
    expect(room).not_to_contain_text("Rival 0")
    for page in others:
        enter(page, "Middle stakes")
    expect(first.locator("#hand .card").first).to_be_visible()
    first.get_by_role("button", name="Leave", exact=True).click()
    first.get_by_role("button", name="Leave the table").click()
    for page in others:
        expect(page.locator("#ending")).to_contain_text(
            "left early, and lost 8 rating and 500 coins"
        )
        expect(page.locator("#hand .card")).to_have_count(0)
    others[0].get_by_role("button", name="Find another table").click()
    expect(others[0].locator("#missing")).to_have_text("Waiting for 3 more players…")
