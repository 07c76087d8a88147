"""Take the pictures of the players' help again: `python -m tests.browser.help_pictures`."""

import json
import tempfile
from pathlib import Path

from tests.browser.players import PHONE, chromium, players_in, position_store, take_seat
from tests.servers import ROOT, Site

SCREEN = PHONE | {"viewport": {"width": 390, "height": 680}, "device_scale_factor": 1.5}
TABLES = {
    "table": ("an ordinary hand", 1),
    "gathering": ("gathering", 0),
    "friends": ("six friends", 2),
}
STANDINGS = "from tests.browser.positions import store_standings; store_standings()"
IN_CHINESE = """
from django.db.models import Value
from django.db.models.functions import Replace
from accounts.models import User
names = ("username", "nickname")
User.objects.update(**{each: Replace(each, Value("Player"), Value("玩家")) for each in names})
"""
AS_ON_A_PUBLIC_SITE = """() => {
  document.querySelector("#local-only")?.remove();
  const link = document.querySelector("#invite-link");
  if (link) link.value = `https://play.example.org${location.pathname}`;
}"""


def take(page, name, language):
    page.wait_for_timeout(1000)
    page.evaluate(AS_ON_A_PUBLIC_SITE)
    page.screenshot(path=ROOT / f"static/help/{name}.{language}.jpg", quality=75)


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as directory,
        Site(Path(directory)) as site,
        chromium() as browser,
        players_in(browser) as new_player,
    ):
        site.serve()
        tournament = json.loads(site.python(STANDINGS))
        with position_store(site) as store:
            for language, locale in (("en", "en-US"), ("zh", "zh-CN")):
                options = SCREEN | {"locale": locale, "reduced_motion": "reduce"}
                for name, (position, seat) in TABLES.items():
                    stored = store(position)
                    if language == "zh":
                        site.python(IN_CHINESE)
                    players = [
                        take_seat(new_player(**options), site, stored, each)
                        for each in range(len(stored["sessions"]))
                    ]
                    take(players[seat].page, name, language)
                    for player in players:
                        player.page.close()
                page = new_player(**options).page
                page.goto(site.url + tournament)
                page.locator(".panel").first.evaluate("panel => panel.scrollIntoView()")
                take(page, "standings", language)
