"""Two people become friends, meet at a table and enter a room together, on phones."""

import json

from playwright.sync_api import expect

from tests.browser.players import PHONE, play, take_seat
from tests.browser.test_economy import sign_up
from tests.browser.test_tournament import press

WAITING_PAIR = """
import json
from accounts.services import friends
from games.tables.lobby import pairs
from tests.browser.positions import session_of
from tests.cast import new_player, room_without_bots
both, room = (new_player(), new_player()), room_without_bots()
for step in (friends.ask, lambda *two: pairs.offer(room.pk, *two)):
    table = [step(*both), step(*both[::-1])][-1]
print(json.dumps({"path": table.get_absolute_url(), "sessions": list(map(session_of, both))}))
"""


def test_from_a_search_to_a_round_as_partners(site, new_player):
    players = [new_player(**PHONE, reduced_motion="reduce") for _ in range(2)]
    ann, bob = (
        sign_up(each, site, name) for each, name in zip(players, ("阿兰", "Bo"), strict=True)
    )
    for page in (ann, bob):
        page.goto(f"{site.url}/friends/")
    ann.get_by_label("A player's name").fill("bo")
    press(ann, "Find")
    press(ann, "Add as a friend")
    press(bob, "Accept")
    bob.goto(f"{site.url}/rules/")

    ann.goto(f"{site.url}/tables/new/")
    ann.locator("main form [type=submit]").last.click()
    press(ann, "Invite friends")
    press(ann, "Invite")
    expect(bob.locator("#invitations")).to_contain_text("阿兰 invites you to a table.")
    press(bob, "Go there")
    expect(bob).to_have_url(ann.url)

    ann.goto(f"{site.url}/lobby/")
    ann.get_by_role("article", name="Beginners").get_by_role("link", name="Play as a pair").click()
    press(ann, "Ask to be my partner")
    expect(bob.locator("#invitations")).to_contain_text("as partners in Beginners")
    press(bob, "Go there")
    press(bob, "Accept")
    for page in (ann, bob):
        expect(page.locator("#hand .card").first).to_be_visible()
    assert ann.url == bob.url
    play(players, moves=2)
    expect(ann.locator("#seat-top")).to_contain_text("Bo")


def test_a_waiting_partner_is_told_when_the_other_leaves(site, new_player):
    stored = json.loads(site.python(WAITING_PAIR))
    stays, leaves = (take_seat(new_player(**PHONE), site, stored, seat).page for seat in (0, 1))
    press(leaves, "Leave")
    leaves.locator("#confirm-leave").click()
    expect(stays.get_by_text("One of you has left")).to_be_visible()
    expect(stays.get_by_role("button", name="Ask to be my partner")).to_be_visible()
