import pytest

from games.tournaments.pasting import preview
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
]


@pytest.fixture
def tournament(hold):
    for name in (name for pair in PAIRS for name in pair):
        new_player(name)
    return hold("swiss", pairs=1, most_pairs=4).tournament


def test_a_list_as_people_paste_it_reads_like_a_clean_one(tournament):
    for text in LISTS:
        read = [line.fault or tuple(map(str, line.pair)) for line in preview(tournament, text)]
        assert read == PAIRS, text


def test_each_bad_line_is_named_with_its_cause(tournament):
    entered = tournament.competitors.first()
    lines = {
        "姓名\t搭档": "No registered player is called “姓名”. No",
        "1. 张三": "Only one name.",
        "张三，李四": "",
        "Bob,张三": "张三 is already on line 3.",
        "Bob, bob": "A pair needs two different players.",
        "Bob,007,Ann Lee": "3 names or columns.",
        "Ann Lee Bobby": "No registered player is called “Bobby”.",
        f"Bob,{entered}": f"{entered} already has a partner",
        "x" * 201: "A line may have 200 characters.",
        "Bob,007": "",
        "Ann Lee,和平-鸽": "",
        f"{new_player()},{new_player()}": "The tournament is full",
    }
    for line, cause in zip(preview(tournament, "\n".join(lines)), lines.values(), strict=True):
        assert line.fault.startswith(cause), line
        assert bool(line.fault) == bool(cause) != bool(line.pair)
