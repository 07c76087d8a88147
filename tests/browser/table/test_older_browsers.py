"""What keeps the site working in Safari 15 and Chromium 90, and tells anything older."""

import subprocess

import pytest
from playwright.sync_api import expect

from tests.servers import ROOT, need

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("new.css", "a:has(b) { color: red; }"),
        ("new.css", "a { height: 100dvh; }"),
        ("new.css", "a { width: 10cqw; }"),
        ("new.css", "a { translate: 1px; }"),
        ("new.css", "@media (width < 9px) { a { color: red; } }"),
        ("new.js", "structuredClone({});"),
        ("new.js", "Object.hasOwn({}, 'a');"),
        ("new.js", "document.body.showPopover();"),
    ],
)
def test_the_linters_refuse_what_is_too_new(name, code):
    need("node")
    tool = "stylelint" if name.endswith("css") else "eslint"
    command = [ROOT / "node_modules/.bin" / tool, "--stdin", "--stdin-filename", f"static/{name}"]
    done = subprocess.run(command, input=code, capture_output=True, text=True, cwd=ROOT)
    assert "problem" in done.stdout + done.stderr
    assert done.returncode != 0


def test_the_polyfill_is_the_pinned_release():
    ours, theirs = "static/vendor", "node_modules/dialog-polyfill/dist"
    assert (
        len({(ROOT / each / "dialog-polyfill.esm.js").read_text() for each in (ours, theirs)}) == 1
    )


def test_dialogs_work_in_a_browser_that_has_none(at_position):
    page = at_position("leading")(0).page
    page.add_init_script(
        "for (const name of ['show', 'showModal', 'close', 'open']) "
        "delete HTMLDialogElement.prototype[name];"
        "delete window.HTMLDialogElement;"
    )
    page.reload()
    page.click("#open-menu")
    page.get_by_role("button", name="Settings").click()
    page.get_by_label("Large type").check()
    expect(page.locator("dialog + .backdrop")).to_have_count(1)
    page.keyboard.press("Escape")
    page.click("#hint")
    expect(page.locator("#play")).to_be_enabled()


def test_an_older_browser_is_told_so(site, new_player):
    def without_aspect_ratio(route):
        sheet = route.fetch().text()
        route.fulfill(content_type="text/css", body=sheet.replace("aspect-ratio", "unknown"))

    page = new_player().page
    page.goto(site.url)
    expect(page.get_by_text("This browser is too old")).to_be_hidden()
    page = new_player().page
    page.route("**/base.css", without_aspect_ratio)
    page.goto(site.url)
    expect(page.get_by_text("This browser is too old")).to_be_in_viewport()
