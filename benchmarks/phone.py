"""How the table answers on a slow phone: Chromium at 360 by 640, with its CPU slowed four times.

It deals four decks, and then taps cards. `python -m benchmarks.phone` fails if a target is missed.
"""

import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median
from typing import Final

from playwright.sync_api import sync_playwright

from benchmarks.harness.served_site import site

SLOWDOWN: Final = 4
TARGET_MS: Final = 100
CARDS: Final = 52
TAPS: Final = 26

WATCH_TASKS: Final = """() => {
    window.tasks = [];
    new PerformanceObserver((list) => tasks.push(...list.getEntries().map((each) => each.duration)))
        .observe({ type: "longtask" });
}"""
# From the touch until the frame that begins to raise the card has been drawn.
WATCH_TAPS: Final = """() => {
    window.taps = [];
    addEventListener("pointerdown", ({ timeStamp }) =>
        requestAnimationFrame(() => setTimeout(() => taps.push(performance.now() - timeStamp))));
}"""


def measure(directory: Path) -> tuple[list[float], list[float]]:
    """Return the deal's tasks of over 50 ms, and the time for each tap."""
    with site(directory, 0, on_postgresql=False) as (server, _), sync_playwright() as playwright:
        program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        page = playwright.chromium.launch(executable_path=program).new_page(
            viewport={"width": 360, "height": 640},
            device_scale_factor=2,
            has_touch=True,
            is_mobile=True,
            locale="en-US",
        )
        page.goto(f"{server.url.replace('ws', 'http', 1)}/tables/new/")
        page.get_by_label("4 decks").check()
        page.get_by_role("button", name="Open the table").click()
        page.wait_for_selector("body[data-phase=gathering]")
        page.context.new_cdp_session(page).send(
            "Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN}
        )
        page.evaluate(WATCH_TASKS)
        page.tap("#start")
        page.wait_for_selector(
            "body:is([data-phase=burying], [data-phase=playing])", timeout=60_000
        )
        tasks = page.evaluate("tasks")
        page.wait_for_selector("#hint:enabled", timeout=60_000)
        cards = page.locator("#hand .card")
        if cards.count() < CARDS:
            raise RuntimeError("the hand was not dealt")
        page.evaluate(WATCH_TAPS)
        for at in range(TAPS):
            cards.nth(2 * at).tap(position={"x": 12, "y": 20})
            page.wait_for_timeout(300)
        return tasks, page.evaluate("taps")


def main() -> int:
    with tempfile.TemporaryDirectory() as directory:
        tasks, taps = measure(Path(directory))
    longest = f"{max(tasks):.0f} ms" if tasks else "under 50 ms"
    print(f"The deal's longest task: {longest}")
    print(
        f"A tap raises a card in {median(taps):.0f} ms at the median, and {max(taps):.0f} at most"
    )
    return int(max([*tasks, *taps]) > TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
