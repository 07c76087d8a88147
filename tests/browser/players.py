"""A person at a browser, who uses only the controls that the page shows."""

import json
import os
import shutil
from contextlib import contextmanager
from subprocess import PIPE, Popen

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.harness.servers import wait_for
from tests.servers import ROOT

# The first is Chromium without its windows and toolbars, which cost a quarter of the tests' time.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
FRIENDS_HOST = "friend.test"
LAPTOP = {"width": 1280, "height": 800}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

STATUS = """
    if (document.body.dataset.phase === "finished") return "over";
    return document.querySelector("#moves:not([hidden]) #hint:enabled") ? "to move" : "waiting";
"""

expect.set_options(timeout=20_000)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield launch(playwright.chromium, BROWSERS)


def launch(browser_type, names, **options):
    names = (os.environ.get("CHROMIUM", ""), *names)
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("Chromium is not installed; name its program in CHROMIUM if it is")
    hosts = f"MAP {FRIENDS_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    arguments = [f"--host-resolver-rules={hosts}", "--no-proxy-server"]
    return browser_type.launch(executable_path=program, args=arguments, **options)


@contextmanager
def players_in(browser):
    """Makes players, each with cookies of their own. None may see an error in the console."""
    players = []

    def new_player(**options):
        context = browser.new_context(**{"locale": "en-US", "viewport": LAPTOP} | options)
        players.append(Player(context.new_page()))
        return players[-1]

    try:
        yield new_player
    finally:
        for player in players:
            player.page.context.close()
    errors = [error for player in players for error in player.errors]
    assert not errors, errors


class Player:
    def __init__(self, page):
        self.page = page
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note)

    def _note(self, message):
        if message.type in ("error", "warning"):
            self.errors.append(message.text)

    def forget_refused_connections(self):
        self.errors = [error for error in self.errors if "WebSocket connection to" not in error]

    def forget_busy_answers(self):
        """Where many pages load at once on a loaded machine, some are told to try again."""
        self.errors = [error for error in self.errors if "status of 503" not in error]

    def cards(self, selector="#hand .card"):
        return self.page.eval_on_selector_all(selector, "nodes => nodes.map(n => n.dataset.card)")

    @property
    def chosen(self):
        script = "nodes => nodes.flatMap(n => Array(Number(n.dataset.chosen)).fill(n.dataset.card))"
        return self.page.eval_on_selector_all("#hand .card", script)

    def choose(self, *keys):
        """Click cards by their key: `H30` and `H31` are the two threes of hearts."""
        for key in keys:
            self.page.click(f'#hand [data-key="{key}"]', position={"x": 14, "y": 40})

    @property
    def status(self):
        return self.page.evaluate(f"() => {{ {STATUS} }}")

    def make_hinted_move(self):
        seq = self.page.get_attribute("body", "data-seq")
        if self.chosen:
            self.page.click("#clear")
        self.page.click("#hint")
        self.page.click("#play")
        expect(self.page.locator("body")).not_to_have_attribute("data-seq", seq)


@contextmanager
def position_store(site):
    """Stores positions by name, all from one process, since Django takes seconds to start."""
    code = "from tests.browser.positions import store_each_line; store_each_line()"
    command = [site.programs / "shengji", "shell", "-v", "0", "-c", code]
    env = site.env | {"PYTHONPATH": str(ROOT), "PYTHONUNBUFFERED": "1"}
    with Popen(command, stdin=PIPE, stdout=PIPE, text=True, env=env) as process:

        def store(name):
            print(name, file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield store


def take_seat(player, site, stored, seat):
    cookie = {"name": "shengji_session", "value": stored["sessions"][seat], "url": site.url}
    player.page.context.add_cookies([cookie])
    player.page.goto(site.url + stored["path"])
    player.page.wait_for_selector("body[data-phase]")
    return player


def play(players, moves=10_000):
    """Until the round is over, or so many moves have been made."""

    def next_to_move():
        statuses = [player.status for player in players]
        if "to move" in statuses:
            return players[statuses.index("to move")]
        return set(statuses) == {"over"}

    for _ in range(moves):
        if (player := wait_for(next_to_move, "someone's turn")) is True:
            return
        player.make_hinted_move()
