"""The `shengji` command: its own subcommands, and all of Django's."""

import argparse
import io
import os
import sys
from importlib import import_module
from importlib.metadata import version

USAGE = """\
usage: shengji <command> [options]

  serve      run the site / 启动网站
  referee    answer rules questions given as JSON lines / 按规则裁判（每行一个 JSON 问题）
  replay     play a round's record through the rules / 按规则重放一份牌谱
  arena      play two bots against each other / 让两个电脑玩家对战
  bot        be an outside program for the arena / 作为外部程序参加对战
  demo       fill an empty site with demo players and rounds / 给空站点添加演示玩家和牌局
  audit      prove that no coin or rating has gone astray / 核对金币和积分的账目
  backup     write the whole site to a file / 把整个站点备份到文件
  restore    fill an empty site from a backup / 从备份恢复到空站点
  help       list Django's commands, such as migrate / 列出 Django 的命令，如 migrate

`shengji <command> --help` gives a command's options. / 用 `shengji <命令> --help` 查看选项。"""


def main() -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A terminal that has no Chinese still gets the English.
        sys.stdout.reconfigure(errors="replace")
    match sys.argv[1:]:
        case [] | ["-h" | "--help"]:
            print(USAGE)
        case ["--version"]:
            print(version("shengji"))
        case ["referee", *arguments]:
            return _referee(arguments)
        case ["arena", *arguments]:
            return int(import_module("shengji.arena.command").main(arguments))
        case ["bot", *arguments]:
            return int(import_module("shengji.arena.bot").main(arguments))
        case ["replay", *arguments]:
            return _replay(arguments)
        case _:
            return _django()
    return 0


def _referee(arguments: list[str]) -> int:
    """Run the referee without Django, so that it starts at once and makes no data directory."""
    from shengji.referee.lines import answer_all

    argparse.ArgumentParser(
        prog="shengji referee",
        description="Read rules questions from standard input, one JSON object a line, and write "
        "one answer a line. The exit status is 1 if any line was bad.",
    ).parse_args(arguments)
    try:
        with open(sys.stdin.fileno(), "rb", closefd=False) as questions:
            return 0 if answer_all(questions, sys.stdout) else 1
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130


def _replay(arguments: list[str]) -> int:
    from shengji.referee.replay import replay_file

    parser = argparse.ArgumentParser(
        prog="shengji replay",
        description="Play a round's record through the rules and print its result. If a line is "
        "wrong, name the first and exit with 1.",
    )
    parser.add_argument("file", help="the record, or - for standard input")
    return replay_file(parser.parse_args(arguments).file)


def _django() -> int:
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "shengji.settings")
    try:
        # Django would hide a bad setting behind "Unknown command".
        import_module(os.environ["DJANGO_SETTINGS_MODULE"])
    except ImproperlyConfigured as error:
        print(f"shengji: {error}", file=sys.stderr)
        return 1
    execute_from_command_line()
    return 0
