"""A roster as people really paste it."""

import pytest

from accounts.names.rosters import read_roster

PLAIN = [("王小明", ""), ("Ann Lee", "")]
NOTED = [("王小明", "13800138000"), ("Ann Lee", "treasurer")]


@pytest.mark.parametrize(
    ("text", "people"),
    [
        ("王小明\nAnn Lee", PLAIN),
        ("\ufeff王小明\r\n\r\n  Ann\u00a0Lee \r\n", PLAIN),
        ("王小明\rAnn Lee\r", PLAIN),
        ("1. 王小明\n2) Ann Lee", PLAIN),
        ("1、王小明\n② Ann Lee", PLAIN),
        ("#接龙\n1王小明\n- Ann Lee", PLAIN),
        ("姓名\n王小明\nAnn Lee", PLAIN),
        ("王小明,13800138000\nAnn Lee, treasurer", NOTED),
        ("王小明，13800138000\nAnn Lee（treasurer）", NOTED),
        ("王小明13800138000\nAnn Lee - treasurer", NOTED),
        ("王小明 13800138000\nAnn Lee   treasurer", NOTED),
        ("1\t王小明\t13800138000\n2\tAnn Lee\ttreasurer", NOTED),
        ("会员名单\n序号\t备注\t姓名\n1\t13800138000\t王小明\n2\ttreasurer\tAnn Lee", NOTED),
        ('sep=;\nName;Note\n王小明;13800138000\n"Ann Lee";"treasurer"', NOTED),
        ('王小明\t"3号楼\n201"\nAnn Lee', [("王小明", "3号楼 201"), ("Ann Lee", "")]),
        ("张\u3000三\n李  四 周五来", [("张三", ""), ("李四", "周五来")]),
        (
            "Ann ann@club.test\nBo +1 555 010 0199",
            [("Ann", "ann@club.test"), ("Bo", "+1 555 010 0199")],
        ),
        ("#接龙\n周六报名\n例 张三 13800000000\n\n1. 王小明🌹\n2. 🌸Ann Lee❤️。", PLAIN),
        ("#1 王 小 明\n2，Ann Lee", PLAIN),
        ("序号\t姓名\t序号\t姓名\n1\t王小明\t2\tAnn Lee\n合计\t", PLAIN),
        ("序号\t中文姓名（必填）\n#REF!\t王小明\n序号\t中文姓名（必填）\n2\tAnn Lee", PLAIN),
        ("First name,Last name\n王小明\nAnn,Lee\nTotal", PLAIN),
        ("会长：王小明\n刘芳3号楼201", [("王小明", "会长"), ("刘芳", "3号楼201")]),
        ("王伟2\n陈建国-3号楼", [("王伟2", ""), ("陈建国", "3号楼")]),
        ("王小明电话138\nBob 416.555.0100", [("王小明", "电话138"), ("Bob", "416.555.0100")]),
        ('Ann, "the elder\nBo\n"Cy\nDi', None),
    ],
)
def test_it_is_read_as_its_writer_meant(text, people):
    read = [(each.name, each.note) for each in read_roster(text).entries]
    assert read == people if people else len(read) == len(text.splitlines())


def test_each_entry_knows_its_line():
    assert [each.line for each in read_roster('Name\n\nAnn\t"a\nb"\nBo').entries] == [3, 5]


def test_what_is_skipped_or_doubtful_is_known():
    entries, skipped = read_roster("周六报名\n1. 王小明，李秀英，张伟\n2. 赵大海，周五来")
    assert (skipped, [each.may_hold_more_names for each in entries]) == (
        ["周六报名"],
        [True, False],
    )
