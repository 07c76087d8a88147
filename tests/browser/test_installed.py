"""The project installed as a user would install it, and run far from the checkout."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.players import play
from tests.servers import ROOT, Site

pytestmark = pytest.mark.install


def install(source, directory):
    subprocess.run([sys.executable, "-m", "venv", directory / "venv"], check=True)
    pip = [directory / "venv/bin/pip", "--quiet"]
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        subprocess.run([*pip, "wheel", "--no-deps", "-w", directory, ROOT], check=True)
        (package,) = directory.glob("shengji-*.whl")
    pins = ROOT / "requirements.txt"
    subprocess.run([*pip, "install", "--no-compile", "-c", pins, package], check=True)
    return directory / "venv/bin"


@pytest.mark.parametrize("source", ["wheel", pytest.param("git", marks=pytest.mark.full)])
def test_it_plays_a_round_with_its_styles_and_translations(source, tmp_path, new_player):
    with Site(tmp_path, programs=install(source, tmp_path)) as site:
        site.starts_from_nothing = True
        site.serve()
        guest = new_player(locale="zh-CN")
        page = guest.page
        page.goto(site.url)
        page.get_by_role("button", name="和电脑开一局").click()
        expect(page.locator("html")).to_have_css("background-color", "rgb(10, 42, 32)")
        play([guest])
        expect(
            page.get_by_role("button", name="下一局").or_(page.get_by_text("再来一场"))
        ).to_be_visible()
        page.close()
