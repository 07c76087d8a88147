"""What a browser shows, and can still do, once its session has ended or changed."""

from playwright.sync_api import expect

from tests.browser.players import BROWSERS, PHONE, launch
from tests.cast import PASSWORD


def sign_up(page, site, name):
    page.goto(f"{site.url}/accounts/signup/")
    for field, text in {"username": name, "password1": PASSWORD, "password2": PASSWORD}.items():
        page.fill(f"[name={field}]", text)
    page.click("main button[type=submit]")
    page.wait_for_url("**/lobby/")


def sign_out(page, site):
    page.goto(f"{site.url}/accounts/")
    page.get_by_role("button", name="Sign out").click()
    page.wait_for_url(f"{site.url}/")


def open_table(page, site):
    page.goto(f"{site.url}/tables/new/")
    page.click("main button[type=submit]")
    page.wait_for_selector("body[data-phase=gathering]")


def test_back_shows_nothing_of_someone_who_has_signed_out(site, browser):
    """Only the whole Chromium keeps pages for Back, and Playwright would turn that off."""
    keeping = {"ignore_default_args": ["--disable-back-forward-cache"]}
    with launch(browser.browser_type, BROWSERS[1:], **keeping) as whole:
        page = whole.new_page()
        sign_up(page, site, "Backward")
        page.goto(f"{site.url}/accounts/email/")
        expect(page.locator(".purse")).to_have_count(1)
        sign_out(page, site)
        page.evaluate("history.go(-2)")
        page.wait_for_url("**/accounts/login/?next=/accounts/email/")
        expect(page.locator(".purse")).to_have_count(0)


def test_a_table_says_that_it_is_signed_out_and_leads_back_to_the_seat(site, new_player):
    page = new_player(**PHONE).page
    sign_up(page, site, "Two tabs")
    open_table(page, site)
    table = page.url
    sign_out(page.context.new_page(), site)
    expect(page.locator("#ended")).to_contain_text("You have been signed out")
    page.locator("#ended").get_by_role("link", name="Sign in").click()
    page.fill("[name=login]", "Two tabs")
    page.fill("[name=password]", PASSWORD)
    page.click("main button[type=submit]")
    page.wait_for_selector("body[data-link=open]")
    assert page.url == table


def test_a_guest_who_signs_up_in_another_tab_stays_at_the_table(site, new_player):
    page, name = new_player().page, "A guest no more"
    open_table(page, site)
    with page.expect_websocket():
        sign_up(page.context.new_page(), site, name)
    expect(page.locator("main")).to_contain_text(name)
    expect(page.locator("body")).to_have_attribute("data-link", "open")
