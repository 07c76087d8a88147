"""The header holds a club's long name, and a long name of one's own, at every width."""

import pytest

from tests.browser.table.test_layout import resize
from tests.servers import Site

SET_UP = """
from django.test import Client
from accounts.services.club import stored_club
from tests.shengji.console.staff import new_staff
club, user, client = stored_club(), new_staff(), Client()
club.name_zh, club.name_en = "梧桐苑社区升级俱乐部", "Wutong Garden Tractor Club"
club.save()
User.objects.update(username="Wilhelmina-Wu")
client.force_login(user)
print(client.cookies["shengji_session"].value)
"""
FAULTS = """() => {
  const shown = [...document.querySelectorAll(".site-header :is(a, button)")]
    .filter((node) => node.checkVisibility())
    .map((node) => [node.innerText, node.getBoundingClientRect()]);
  const meet = (a, b) =>
    a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  return shown.filter(([, box], at) => box.width < 30 || box.right > innerWidth
    || shown.slice(0, at).some(([, other]) => meet(box, other))).map(([text]) => text);
}"""


@pytest.fixture(scope="module")
def named_site(browser, tmp_path_factory):
    with Site(tmp_path_factory.mktemp("named")) as site:
        site.serve()
        yield site, site.python(SET_UP)


@pytest.mark.parametrize("locale", ["en-US", "zh-CN"])
def test_nothing_in_the_header_overlaps(named_site, new_player, locale):
    (site, session), page = named_site, new_player(locale=locale).page
    page.context.add_cookies([{"name": "shengji_session", "value": session, "url": site.url}])
    page.goto(f"{site.url}/lobby/")
    assert page.locator(".site-header .to-console").count() == 1
    for width in (320, 390, 600, 900, 1024, 1280):
        resize(page, width, 800)
        assert page.evaluate(FAULTS) == [], width
