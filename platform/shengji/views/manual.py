"""The rules and the players' help, served from the pages of `docs/` with their cards drawn."""

import re
from functools import cache
from html import unescape
from typing import Final, NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.text import slugify
from django.utils.translation import get_language
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt

_CARD: Final = "(?:[SHCD][2-9TJQKA]|[LB]J)"
_ROUTES: Final = {
    "rules": "rules",
    "playing": "help",
    "hosting": "hosting_help",
    "tournaments": "tournaments_help",
}


class Page(NamedTuple):
    title: str
    sections: dict[str, str]
    """Headings by their anchors."""
    html: SafeString


@require_safe
def page(request: HttpRequest, name: str) -> HttpResponse:
    file_name = f"{name}.zh.md" if get_language().startswith("zh") else f"{name}.md"
    return render(request, "manual.html", {"page": _read(file_name)})


@cache
def _read(file_name: str) -> Page:
    """Render a page of the manual, without its title and the line of links that follows it."""
    text = (settings.ASSETS_DIR / "docs" / file_name).read_text(encoding="utf-8")
    title, _links, body = text.split("\n\n", 2)
    if ".zh." in file_name:
        body = re.sub(r"(?<=[。，；])\n +(?=\w)", "", body)
    html = MarkdownIt().enable("table").render(body)
    html = re.sub(
        r'href="(\w+)(?:\.zh)?\.md', lambda link: f'href="{reverse(_ROUTES[link[1]])}', html
    )
    html = re.sub(r'src="\.\./static/([^"]+)', lambda picture: f'src="{static(picture[1])}', html)
    html = re.sub(
        f"<code>({_CARD}(?: {_CARD})*)</code>", r'<span class="fan" data-cards="\1"></span>', html
    )
    html = re.sub("<td>(Yes|可以)<", r'<td class="gain">\1<', html)
    html = re.sub("<td>(No|不行)<", r'<td class="loss">\1<', html)
    sections = {}
    for heading in re.findall("<h2>(.*?)</h2>", html):
        anchor = slugify(unescape(heading), allow_unicode=True)
        sections[anchor] = unescape(heading)
        html = html.replace(f"<h2>{heading}<", f'<h2 id="{anchor}">{heading}<')
    return Page(title.removeprefix("# "), sections, SafeString(html))
