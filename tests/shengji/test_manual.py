"""The examples of the rules pages, run through the engine."""

import re
from urllib.parse import unquote

import pytest

from games.rules.cards import parse_cards
from games.rules.declaring import declare
from games.rules.tricks.following import check_follow
from games.rules.tricks.leading import standing_part
from games.rules.tricks.units import shape_of
from games.rules.tricks.winning import winning_play
from games.tables.house_rules import SWITCHES
from tests.games.rules.notation import ORDER
from tests.games.rules.test_house_rules import is_allowed
from tests.games.rules.test_variants import calling, played
from tests.servers import ROOT

WORDS = {"Yes": True, "可以": True, "No": False, "不行": False}
WORDS |= {"The next seat": 1, "下家": 1, "The one after": 2, "再下一家": 2}


def read(cell):
    return (
        parse_cards(cell.strip("`"))
        if "`" in cell
        else WORDS.get(cell, cell.isdigit() and int(cell))
    )


def examples(name):
    text = (ROOT / "docs" / name).read_text()
    return [
        (kind, [read(cell.strip()) for cell in row.strip("|").split("|")])
        for kind, block in re.findall(r"<!-- (\w+) -->\n\n(.*?)\n\n", text, re.S)
        for row in block.splitlines()
        if "`" in row
    ]


def friend_after(copy, *plays):
    state = calling(*(" ".join([*play, "C3"]) for play in plays), "C4 C5 C6", "C7 C8 C9")
    return max(played(state, f"HA/{copy}", *map(" ".join, plays)).side)


HOLDS = {
    "friend": lambda copy, one, two, three, joins: friend_after(copy, one, two, three) == joins,
    "order": lambda cards: [ORDER.step[card] for card in cards] == list(range(15, 8, -1)),
    "units": lambda cards, units, worth: (
        (len(shape := shape_of(ORDER, cards)), shape[0].multiplier) == (units, worth)
    ),
    "overturn": lambda first, second, does: (
        is_allowed(declare, 2, "2", declare(2, "2", None, 0, first), 1, second) is does
    ),
    "throw": lambda lead, other, played: standing_part(ORDER, lead, [other]) == played,
    "follow": lambda lead, hand, play, legal: (
        is_allowed(check_follow, ORDER, lead, hand, play) is legal
    ),
    "beats": lambda lead, best, play, wins: (winning_play(ORDER, [lead, best, play]) == 2) is wins,
}


@pytest.mark.parametrize(("kind", "cells"), examples("rules.md"))
def test_the_engine_agrees(kind, cells):
    assert HOLDS[kind](*cells)


def test_both_languages_have_the_same_examples():
    assert examples("rules.zh.md") == examples("rules.md")
    assert {kind for kind, _ in examples("rules.md")} == set(HOLDS)


PAGES = ["/rules/", "/help/", "/help/hosting/", "/help/tournaments/"]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("path", PAGES)
def test_every_link_and_picture_of_a_page_leads_somewhere(db, client, path, language):
    def get(address):
        return client.get(address, headers={"Accept-Language": language}).text

    article = re.search("<article.*</article>", get(path), re.S)[0]
    for address, anchor in re.findall('href="([^"#]*)#?([^"]*)"', article):
        assert (address or path) in PAGES
        assert not anchor or f'id="{unquote(anchor)}"' in get(address or path)
    for picture in re.findall('src="/static/([^"]*)"', article):
        assert f".{language}." in picture
        assert (ROOT / "static" / picture).exists()


@pytest.mark.parametrize("path", PAGES)
def test_both_languages_have_the_same_parts(db, client, path):
    english, chinese = (
        re.findall(
            r"<(h2|li|tr|img)\b", client.get(path, headers={"Accept-Language": language}).text
        )
        for language in ("en", "zh")
    )
    assert english == chinese


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_house_rule_is_on_the_page_under_its_name(db, client, language):
    page = client.get("/rules/", headers={"Accept-Language": language}).text
    assert [switch for switch, words in SWITCHES.items() if str(words.name) not in page] == []
    assert 'data-cards="BJ LJ S2' in page


def test_the_clubs_guide_has_the_same_commands_in_both_languages():
    english, chinese = (
        re.findall(r"```sh\n(.*?)```", (ROOT / "docs" / name).read_text(), re.S)
        for name in ("club.md", "club.zh.md")
    )
    assert english == chinese != []
