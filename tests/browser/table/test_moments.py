"""What is seen and heard: moments, emotes, the score track and spoken calls."""

from playwright.sync_api import expect

from tests.browser.players import PHONE
from tests.browser.table.test_comforts import change_setting

# It notes each tone, and stands in for the voices, which a test machine does not have.
LISTEN = """
window.heard = { tones: 0, words: [] };
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { heard.tones++; start.call(this, when); };
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [
  { lang: "zh-CN", localService: false, name: "remote" },
  { lang: "zh-HK", localService: true, name: "Cantonese" },
  { lang: "zh-CN", localService: true, name: "local" },
];
// The page speaks nothing at the first touch, which is what lets an iPhone speak later.
speechSynthesis.speak = ({ text, voice }) => text && heard.words.push([text, voice.name]);
"""


def listening(player):
    player.page.evaluate(f"() => {{ {LISTEN} }}")
    player.page.click("#prompt")
    return player.page


def test_a_tractor_is_seen_sounded_and_called_unless_its_sounds_are_off(at_position):
    open_seat = at_position("tractor")
    leader = open_seat(0)
    chinese, english, quiet = (
        listening(open_seat(seat, locale=locale))
        for seat, locale in ((2, "zh-CN"), (1, "en-US"), (3, "en-US"))
    )
    change_setting(quiet, "Cards being played", "Big moments")
    leader.choose("HA0", "HA1", "HK0", "HK1")
    leader.page.click("#play")
    expect(chinese.locator(".moment-tractor")).to_have_text("拖拉机！")
    for page in (english, quiet):
        expect(page.locator(".spot .card")).to_have_count(4)
    heard = [page.evaluate("heard") for page in (chinese, english, quiet)]
    assert [each["words"] for each in heard] == [[["拖拉机！", "local"]], [], []]
    assert [each["tones"] > 1 for each in heard] == [True, True, False]


def test_the_score_track_names_the_next_band(at_position):
    page = at_position("leading")(0, locale="zh-CN").page
    expect(page.locator("#points-label")).to_have_text("差 40 分脱小光")
    expect(page.locator("#track li")).to_have_text(["小光", "脱小光", "上台", "升一级"])
    assert "哈希" not in page.inner_text("main")


def test_an_emote_lands_on_its_seat_and_is_hidden_from_whoever_muted_its_sender(at_position):
    open_seat = at_position("leading")
    sender, target, muting = open_seat(0, **PHONE).page, open_seat(3).page, open_seat(2).page
    muting.click("#talk")
    muting.locator("#tablemates li", has_text="Player 0").get_by_text("Mute").click()
    sender.tap("#seat-left .portrait")
    sender.get_by_role("button", name="A cup of tea").tap()
    expect(target.locator("#seat-bottom .landed-emote img")).to_be_visible()
    expect(target.locator("#emote-news")).to_have_text("A cup of tea from Player 0 to Player 3")
    target.click("#talk")
    target.get_by_role("button", name="Well played!").click()
    expect(muting.locator("#chat-lines li")).to_have_count(1)
    expect(muting.locator("#emote-news")).to_be_empty()


def test_on_a_small_phone_the_chat_gives_the_hand_back_when_the_turn_comes(at_position):
    open_seat = at_position("following")
    follower, page = open_seat(1), open_seat(2, viewport={"width": 320, "height": 568}).page
    page.click("#talk")
    expect(page.locator("#hand .card").first).to_be_hidden()
    follower.make_hinted_move()
    expect(page.locator("#hand .card").first).to_be_visible()


def test_no_card_is_played_while_the_chat_has_the_hands_place(at_position):
    leader = at_position("leading")(0, viewport={"width": 320, "height": 568})
    leader.choose("H90")
    leader.page.click("#talk")
    leader.page.click("#play")
    expect(leader.page.locator("#chat")).to_be_hidden()
    leader.page.wait_for_timeout(300)
    assert (leader.chosen, len(leader.cards())) == (["H9"], 25)


def test_a_double_tap_on_a_panels_button_opens_it_once(at_position):
    page = at_position("three long plays")(0).page
    for button in ("#count", "#last-trick", "#kitty", "#talk"):
        page.dblclick(button)
        expect(page.locator(button)).to_have_attribute("aria-expanded", "true")
    page.get_by_role("button", name="A flower").dblclick()
    page.get_by_role("button", name="Well played!").dblclick()
    expect(page.locator("#chat-lines li")).to_have_count(1)
    expect(page.locator(".landed-emote")).to_have_count(1)
