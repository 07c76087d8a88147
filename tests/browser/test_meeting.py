"""People find each other in the rooms, on phones."""

import pytest
from playwright.sync_api import expect

from tests.browser.players import PHONE, play
from tests.browser.test_economy import enter, sign_up
from tests.servers import Site


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    """Of their own, since anyone left in a room would be met."""
    with Site(tmp_path_factory.mktemp("meeting"), pace=0.2) as site:
        site.serve("--host", "127.0.0.1")
        yield site


def on_phones(new_player, site, *names):
    players = [new_player(**PHONE, reduced_motion="reduce") for _ in names]
    for player, name in zip(players, names, strict=True):
        sign_up(player, site, name)
    return players


def test_a_second_player_arrives_in_mid_round_and_plays_at_the_next_deal(site, new_player):
    first, second = on_phones(new_player, site, "First", "Second")
    enter(first.page, "Beginners")
    expect(first.page.locator("#hand .card").first).to_be_visible()
    play([first], moves=2)
    lead = second.page.locator("#people-now")
    expect(lead).to_contain_text("Beginners 1 playing")
    lead.get_by_role("button", name="Join in").tap()
    expect(second.page.locator("#joining")).to_contain_text("You join at the next deal")
    expect(second.page.locator("#joining")).to_contain_text("The series has no set end.")
    expect(second.page.locator(".seat .name", has_text="First")).to_be_visible()
    assert (second.page.url, second.cards()) == (first.page.url, [])

    play([first])
    expect(first.page.locator("#awaited")).to_contain_text("1 player joins at the next deal.")
    first.page.get_by_role("button", name="Next round").tap()
    expect(second.page.locator("#purse")).to_have_text("4,500")
    expect(second.page.locator("#joining")).to_be_hidden()
    expect(first.page.locator(".seat .name", has_text="Second")).to_be_visible()
    play([first, second], moves=4)
    expect(second.page.locator("#hand .card").first).to_be_visible()


def test_someone_alone_with_bots_takes_the_offer_of_a_table_with_people(site, new_player):
    first, second = on_phones(new_player, site, "Third", "Fourth")
    enter(first.page, "Rated series")
    expect(first.page.locator("#hand .card").first).to_be_visible()
    enter(second.page, "Rated series")
    expect(second.page.locator("#joining")).to_contain_text("will have 3 rounds left.")
    second.page.get_by_role("button", name="Start with bots instead").tap()
    expect(second.page.locator("#hand .card").first).to_be_visible()
    assert first.page.url != second.page.url
    for player in (first, second):
        player.page.locator("#auto").tap()
    expect(second.page.locator("#result")).to_be_visible(timeout=90_000)
    expect(second.page.locator("#table-with-people")).to_contain_text(
        "1 person is at another table"
    )
    second.page.get_by_role("button", name="Join them").tap()
    expect(second.page.locator("#joining")).to_be_visible()
    assert first.page.url == second.page.url


def test_those_who_practise_or_browse_are_called_when_four_are_there(site, new_player):
    site.python("from tests.cast import room_without_bots; room_without_bots()")
    players = on_phones(new_player, site, "Busy", "Curious", "Patient", "Last")
    busy, curious, patient, last = (each.page for each in players)
    enter(busy, "Middle stakes")
    busy.get_by_role("button", name="Practise meanwhile").tap()
    expect(busy.locator("#hand .card").first).to_be_visible()
    enter(curious, "Middle stakes")
    curious.get_by_role("link", name="Look around").tap()
    enter(patient, "Middle stakes")
    expect(patient.locator("#chairs .is-taken")).to_have_count(3)
    assert not any(name in patient.content() for name in ("Busy", "Curious"))
    expect(busy.locator("#way-back")).to_contain_text("Waiting in Middle stakes: 3 of 4.")
    enter(last, "Middle stakes")
    for page in (busy, curious):
        page.get_by_role("button", name="Take my seat").tap()
    for page in (busy, curious, patient, last):
        expect(page.locator("#purse")).to_have_text("2,500")
