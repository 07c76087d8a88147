from playwright.sync_api import expect

from tests.browser.players import Player, play, position_store, take_seat
from tests.servers import Site


def test_following_says_what_is_owed_and_a_refusal_keeps_the_choice(at_position):
    follower = at_position("following")(1)
    page = follower.page
    expect(page.locator("#prompt")).to_have_text("Play 4 hearts, with 1 pair.")
    assert follower.chosen == ["H3", "H3"]
    assert follower.cards("#hand .card:not(.is-faded)") == ["HJ", "H9", "H7", "H3", "H3"]

    follower.choose("H31", "H70", "H90", "HJ0")
    page.click("#play")
    expect(page.locator("#prompt")).to_contain_text("You must answer sets")
    assert follower.chosen == ["HJ", "H9", "H7", "H3"]

    page.click("#hint")
    expect(page.locator('[data-card="H3"][aria-pressed="true"]')).to_have_count(2)
    first_hint = follower.chosen
    page.click("#hint")
    assert follower.chosen != first_hint
    expect(page.locator("#prompt")).to_have_text("Play 4 hearts, with 1 pair.")
    page.dblclick("#play")
    expect(page.locator("#hand .card")).to_have_count(21)
    expect(page.locator("#prompt")).to_have_text("Waiting for Player 2…")


def test_a_choice_made_out_of_turn_waits_and_never_plays_itself(at_position):
    open_seat = at_position("following")
    follower, third = open_seat(1), open_seat(2, locale="zh-CN")
    third.choose("H40", "H50")
    expect(third.page.locator("#play")).to_have_text("预先出牌")
    follower.make_hinted_move()
    expect(third.page.locator("#prompt")).to_have_text("请跟 4 张红桃，要有 2 连对的拖拉机。")
    assert (third.chosen, len(third.cards())) == (["H5", "H5", "H4", "H4"], 25)


def test_a_failed_throw_is_shown_to_all_and_clears_the_choice(at_position):
    open_seat = at_position("leading")
    leader, rival = open_seat(0), open_seat(1)
    leader.choose("H90", "H80", "H81", "H40", "H41")
    leader.page.click("#play")
    for player in (leader, rival):
        expect(player.page.locator(".marks")).to_have_text("Throw failed")
        assert player.cards(".spot .card:not(.is-faded)") == ["H4", "H4"]
        assert player.cards(".spot .card.is-faded") == ["H9", "H8", "H8"]
    assert leader.chosen == []


def test_burying_marks_the_new_cards_and_the_banker_can_look_again(at_position):
    open_seat = at_position("burying")
    banker, other = open_seat(0), open_seat(1)
    assert sorted(banker.cards("#hand .is-new")) == ["D3", "D3", "D4", "D4", "D5", "D6", "D7", "DK"]
    banker.choose("D30", "D31", "D40", "D41", "D50", "D60", "D70")
    expect(banker.page.locator("#play")).to_be_disabled()
    banker.choose("DK0")
    expect(banker.page.locator("#tray-count")).to_have_text("8 of 8 chosen · 15 points")
    banker.page.get_by_role("button", name="Bury 8/8").click()
    banker.page.get_by_role("button", name="Kitty", exact=True).click()
    expect(banker.page.locator("#kitty-look")).to_contain_text("15 points")
    expect(other.page.locator("#prompt")).to_have_text("Waiting for Player 0…")
    expect(other.page.locator("#kitty")).to_be_hidden()


def test_cards_are_chosen_by_a_sweep_and_played_by_the_keyboard(at_position):
    leader = at_position("leading")(0)
    page, hand = leader.page, leader.cards()
    boxes = [page.locator("#hand .card").nth(at).bounding_box() for at in (2, 7, 5)]
    page.mouse.move(boxes[0]["x"] + 10, boxes[0]["y"] + 50)
    page.mouse.down()
    for box in boxes[1:]:
        page.mouse.move(box["x"] + 10, box["y"] + 50, steps=3)
    page.mouse.up()
    assert leader.chosen == hand[2:6]

    for key in ("Escape", "End", "ArrowLeft", "Space"):
        page.keyboard.press(key)
    assert leader.chosen == [hand[-2]]
    page.keyboard.press("Enter")
    expect(page.locator("#play-bottom .card")).to_have_attribute("data-card", hand[-2])


def test_auto_play_is_seen_by_all_and_one_tap_ends_it(at_position):
    open_seat = at_position("leading")
    leader, other = open_seat(0), open_seat(1)
    leader.page.click("#auto")
    expect(other.page.locator("#seat-left .tags")).to_contain_text("Auto-play")
    expect(other.page.locator("#play-left .card").first).to_be_visible()
    leader.page.get_by_role("button", name="Stop auto-play").click()
    expect(other.page.locator("#seat-left .tags")).not_to_contain_text("Auto-play")


def test_a_second_tab_takes_over_and_the_first_says_so(at_position):
    first = at_position("leading")(0)
    second = Player(first.page.context.new_page())
    second.page.goto(first.page.url)
    expect(first.page.get_by_text("This table is open in another tab")).to_be_visible()
    first.page.get_by_role("button", name="Play here").click()
    expect(second.page.get_by_text("This table is open in another tab")).to_be_visible()
    first.make_hinted_move()


def test_a_lit_button_declares_and_the_buttons_never_move(tmp_path, new_player):
    with Site(tmp_path, pace=1) as site, position_store(site) as store:
        site.serve()
        page = take_seat(new_player(), site, store("dealing"), 0).page
        boxes = [button.bounding_box() for button in page.locator(".declare").all()]
        page.get_by_role("button", name="Declare hearts").click()
        expect(page.locator("#play-bottom .marks")).to_have_text("Declared")
        expect(page.locator("#trump")).to_have_text("hearts")
        expect(page.locator("#window-clock")).to_be_visible()
        assert [button.bounding_box() for button in page.locator(".declare").all()] == boxes
        expect(page.locator("#tray")).to_be_visible()
        page.close()


def test_enter_plays_a_hint_that_was_asked_for_with_the_mouse(at_position):
    leader = at_position("leading")(0)
    leader.page.click("#hint")
    expect(leader.page.locator("#play")).to_be_enabled()
    hinted = leader.chosen
    leader.page.keyboard.press("Enter")
    expect(leader.page.locator("#play-bottom .card")).to_have_count(len(hinted))


def test_the_last_trick_is_shown_again_beside_the_felt(at_position):
    banker = at_position("three long plays")(0)
    banker.page.click("#last-trick")
    assert banker.cards("#recall .card") == ["C3", "CA", "C4", "C5"]
    assert banker.cards("#recall .is-winning .card") == ["CA"]
    assert len(banker.cards(".spot .card")) == 36
    banker.page.click("#last-trick")
    expect(banker.page.locator("#recall")).to_be_hidden()


def test_a_queued_play_is_made_on_the_turn_unless_it_is_taken_back(at_position):
    open_seat = at_position("following")
    follower, third = open_seat(1), open_seat(2)
    button = third.page.locator("#play")
    third.choose("H40")
    expect(button).to_be_disabled()
    third.choose("H50")
    button.click()
    expect(button).to_have_text("Cancel the play")
    third.choose("H40")
    expect(button).to_have_text("Play on my turn")
    third.choose("H40")
    button.click()
    follower.make_hinted_move()
    expect(third.page.locator("#play-bottom .card")).to_have_count(4)
    assert sorted(third.cards("#play-bottom .card")) == ["H4", "H4", "H5", "H5"]


def test_a_queued_play_that_is_not_legal_is_refused_and_the_turn_is_kept(at_position):
    open_seat = at_position("following")
    follower, third = open_seat(1), open_seat(2)
    third.choose("H40", "H80")
    third.page.click("#play")
    follower.make_hinted_move()
    expect(third.page.locator("#prompt")).to_contain_text("You must answer a tractor")
    assert (third.status, len(third.cards())) == ("to move", 25)


def test_a_queued_play_does_not_outlive_its_trick_on_a_page_that_missed_it(at_position):
    open_seat = at_position("following")
    stale = open_seat(2)
    stale.choose("H40", "H50")
    stale.page.click("#play")
    others = [open_seat(seat) for seat in (1, 2, 3, 0)]
    play(others, moves=3)
    while others[1].status != "to move":
        play(others, moves=1)
        others[1].page.wait_for_timeout(200)
    hand = others[1].cards()
    stale.page.click("#play-here")
    expect(stale.page.locator("#prompt")).to_have_text(others[1].page.inner_text("#prompt"))
    stale.page.wait_for_timeout(300)
    assert (stale.cards(), stale.page.locator("#prompt.is-notice").count()) == (hand, 0)


def test_the_last_trick_plays_itself(at_position):
    open_seat = at_position("last trick")
    for player in [open_seat(seat) for seat in range(4)]:
        expect(player.page.locator("#result")).to_be_visible()
