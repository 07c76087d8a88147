import pytest

from games.tournaments.forms.paste_preview import preview
from games.tournaments.services import entering
from tests.cast import new_player

PAIRS = [("张三", "李四"), ("Ann Lee", "Bob"), ("007", "和平-鸽")]
LISTS = [
    "张三,李四\nAnn Lee,Bob\n007,和平-鸽",
    "\ufeff张三\t李四\t\r\n\r\n\t\t\r\nAnn Lee\tBob\r\n007\t和平-鸽\r\n",
    "1\t张三\t李四\r2\tAnn Lee\tBob\r3\t007\t和平-鸽",
    "1. 张三，李四\n\n2. ann lee、BOB\n3、007，和平-鸽。",
    "#接龙\n\n1. 张三 李四\n2. Ann Lee Bob\n3. 007 和平-鸽",
    "①张三 李四\n②Ann Lee Bob\n③007 和平-鸽",
    "（１）张三　李四\n(2) Ａｎｎ Lee / Bob\n3）007＋和平-鸽",
    '"张三","李四"\n"Ann Lee";"Bob",,\n"007","和平-鸽"',
    "第一组：张三和李四\n第2组 Ann Lee and Bob\n- @007\u2005@和平-鸽",
    " 张\u200b三 ,\xa0李四 \n#2 Ann  Lee & Bob\n\u200e007 和平-鸽",
    "1-张三（队长）：李四👍\n2Ann Lee\tBob\t13800000000\n3 007 和平-鸽 [已付]",
    "张三 李四\u2028Ann Lee | Bob\n007、和平-鸽",
    "1️⃣张三 李四\n2️⃣Ann Lee Bob\n3️⃣007 和平-鸽",
    "张三 搭档 李四\nAnn Lee 搭档 Bob\n007 搭档 和平-鸽",
    "张三 李四 已付\nAnn Lee Bob paid\n007 和平-鸽 未付",
    "序号\t姓名\t电话\t搭档\t俱乐部\n1\t张三\t138 0000 0000\t李四\t朝阳牌社\n"
    "2\tAnn Lee\t+1 555 0100\tBob\tQueens Club\n3\t007\t\t和平-鸽\t朝阳牌社",
    "1.张三李四已付款200\nAnn Lee Bob\n007 和平-鸽",
    "3.张三李四已转账\nAnn Lee Bob\n007 和平-鸽",
    "张三李四\nAnn Lee Bob\n007 和平-鸽",
]


@pytest.fixture
def tournament(hold):
    for name in (name for pair in PAIRS for name in pair):
        new_player(name)
    return hold("swiss", pairs=1, most_pairs=4).tournament


def read(tournament, text):
    lines = preview(tournament, tournament.organiser, text).lines
    return [line.fault or tuple(map(str, line.players)) for line in lines]


def test_a_list_as_people_paste_it_reads_like_a_clean_one(tournament):
    for text in LISTS:
        assert read(tournament, text) == PAIRS, text


@pytest.mark.parametrize(
    "text", ["张三\n李四\nAnn Lee", "姓名,单位\n1,张三,一厂\n2,李四,二厂\n3,Ann Lee,Queens"]
)
def test_one_name_a_line_enters_each_alone(tournament, text):
    assert read(tournament, text) == [("张三",), ("李四",), ("Ann Lee",)]


@pytest.mark.parametrize(
    ("names", "line"),
    [(["Ann", "Lee Bob"], "Ann Lee Bob"), (["王小", "明华", "王小明", "华"], "王小明华")],
)
def test_a_line_with_two_readings_is_named_and_a_comma_settles_it(tournament, names, line):
    for name in names:
        new_player(name)
    (fault,) = read(tournament, line)
    assert "more than one way" in fault
    assert read(tournament, ",".join(names[:2])) == [tuple(names[:2])]


def test_partners_without_accounts_are_not_passed_over(tournament):
    faults = read(tournament, "张三 李思\n李四 赵陆\nBob 赵陆")
    assert [each.startswith("No player is called") for each in faults] == [True] * 3


def test_a_remark_stays_one_though_someone_has_taken_it_for_a_name(tournament):
    new_player("已付")
    assert read(tournament, "张三 李四 已付") == [("张三", "李四")]


def test_a_number_that_is_also_a_name_is_not_guessed_at(tournament):
    new_player("88")
    assert read(tournament, "88. 张三 李四\nBob 88") == [("张三", "李四"), ("Bob", "88")]
    assert "“88” could be a number or a player" in read(tournament, "88、张三")[0]


def test_each_bad_line_is_named_with_its_cause(tournament):
    entered = tournament.competitors.first()
    lines = {
        "王五\t赵六": "No registered player is named on this line.",
        "张三，李四": "",
        "Bob,张三": "张三 is already on line 2.",
        "Bob, bob": "A pair needs two different players.",
        "Bob,007,Ann Lee": "This line names more than two players: Bob · 007 · Ann Lee.",
        "Ann Lee Bobby": "No player is called “Bobby”.",
        f"Bob,{entered}": f"{entered} already has a partner",
        "x" * 201: "A line may have 200 characters.",
        "Bob,007": "",
        "Ann Lee,和平-鸽": "",
        f"{new_player()},{new_player()}": "The tournament is full",
    }
    shown = preview(tournament, tournament.organiser, "\n".join(lines)).lines
    for line, cause in zip(shown, lines.values(), strict=True):
        assert line.fault.startswith(cause), line
        assert bool(line.fault) == bool(cause) != bool(line.players)


def test_pairs_pasted_after_check_in_has_opened_play_together(hold):
    event = hold("knockout", pairs=0)
    ann, bob, cat, dan = players = [new_player() for _ in range(4)]
    for player in players:
        entering.enter(event.id, player)
        entering.check_in(event.id, player)
    entering.name_players(event.id, event.organiser, [(ann, cat), (bob, dan)])
    event.start()
    assert [pair.players for pair in event.standings.pairs.values()] == [[ann, cat], [bob, dan]]


def test_whoever_is_given_another_partner_or_none_is_told(hold):
    event = hold("knockout", pairs=2)
    ann, bob, cat, dan, eve, fay = (new_player() for _ in range(6))
    entering.name_players(event.id, event.organiser, [(ann, bob), (cat, dan), (eve, fay)])
    for player in (ann, cat, eve):
        entering.check_in(event.id, player)
    event.start()
    assert "you have been given another" in ann.inbox.get().words_en
    assert "you are a reserve" in eve.inbox.get().words_en
