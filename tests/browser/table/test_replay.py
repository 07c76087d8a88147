import re

import pytest
from playwright.sync_api import expect

from games.rules.shuffle import seed_hash, shuffle
from tests.browser.players import FRIENDS_HOST, Player
from tests.games.rules.notation import seed


def test_from_the_result_to_the_replay_and_the_check_of_the_deal(site, new_player):
    table = new_player(reduced_motion="reduce").page
    table.goto(f"http://{FRIENDS_HOST}:{site.port}")
    table.get_by_role("button", name="Play now against bots").click()
    table.click("#auto")
    with table.expect_popup() as opened:
        table.get_by_role("link", name="Replay").click(timeout=60_000)
    replay = Player(page := opened.value)

    expect(page.locator(".held .card")).to_have_count(100)
    page.click("#step-on")
    while not page.inner_text("#prompt").startswith("Trick 2"):
        page.keyboard.press("ArrowDown")
    expect(page.locator(".pile")).to_have_count(4)
    page.click("#step-back")
    expect(page.locator(".pile")).to_have_count(3)
    page.select_option("#vantage", "1")
    seen = replay.cards(".held .card"), replay.cards(".spot .card")
    page.reload()
    expect(page.locator(".held .fan:visible")).to_have_count(1)
    assert (replay.cards(".held .card"), replay.cards(".spot .card")) == seen
    page.click("#run")
    expect(page.locator("#prompt")).to_have_text("Trick 3")
    page.locator("#position").press("End")
    expect(page.locator("#prompt")).to_contain_text(f"{table.inner_text('#total-points')} points.")

    def verdict():
        page.reload()
        page.get_by_role("button", name="Check deal").click()
        page.get_by_role("button", name="Check this deal").click()
        return page.inner_text("#verdict")

    assert re.match("Passed.*this browser saw", verdict())

    # The cards stay as they were played, and another seed is passed off as theirs.
    site.python(
        f"""
round_ = Round.objects.get(pk={page.url.split("/")[4]})
for entry in Entry.objects.filter(events__contains=round_.seed):
    entry.events = entry.events.replace(round_.seed, {seed(1)!r})
    entry.save()
Round.objects.filter(pk=round_.pk).update(seed_hash={seed_hash(seed(1))!r})"""
    )
    assert "does not match the hash" in verdict()
    page.evaluate("localStorage.clear()")
    assert "does not deal the cards" in verdict()
    assert replay.errors == []


@pytest.mark.parametrize("decks", [2, 3, 4])
def test_the_browser_shuffles_as_the_server_does(site, new_player, decks):
    page = new_player().page
    page.goto(site.url)
    script = """async ([seed, decks]) => {
        const { pilesOf, seedHash } = await import("/static/js/deal/shuffle.js");
        return [seedHash(seed), pilesOf(seed, decks, null)];
    }"""
    for each in map(seed, (0, 7, 2**256 - 1)):
        (pack, first), (hashed, piles) = shuffle(each, decks), page.evaluate(script, [each, decks])
        dealt = pack[: -len(piles[4])]
        assert (hashed, piles[first], piles[4]) == (
            seed_hash(each),
            list(dealt[::4]),
            list(pack[len(dealt) :]),
        )


def test_the_apis_viewer_loads_from_this_site_alone(site, new_player):
    page = new_player().page
    page.goto(f"{site.url}/api/v1/")
    page.get_by_text("/api/v1/rooms/", exact=True).click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("Beginners")


def test_the_coach_marks_a_careless_round(site, at_position):
    page = at_position("careless")(0, reduced_motion="reduce").page
    page.wait_for_selector("#replay")
    page.goto(site.url + page.get_attribute("#replay", "href"))
    page.get_by_role("button", name="Coach").click()
    page.locator("#remarks a").first.click(timeout=240_000)
    expect(page.locator("#advice")).to_contain_text(re.compile(r"Better.*\+\d\.\d levels"))
    expect(page.locator("#vantage")).to_have_value("0")
