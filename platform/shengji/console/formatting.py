"""The pieces that the console's pages are made of."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Model
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.series.models import Round

NOTHING = "–"


class Section(NamedTuple):
    title: Any
    headings: Sequence[Any]
    rows: Sequence[Sequence[Any]]
    more_url: str = ""


def when(at: datetime | None) -> str:
    return timezone.localtime(at).strftime("%Y-%m-%d %H:%M:%S") if at else NOTHING


def url_of(model: type[Model], pk: object = None, **filters: object) -> str:
    """Return the address of one row's page, or of a filtered list."""
    name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
    if pk is not None:
        return reverse(f"{name}_change", args=[pk])
    return reverse(f"{name}_changelist", query={key: str(each) for key, each in filters.items()})


def link(url: str, text: object) -> str:
    return format_html('<a href="{}"><bdi>{}</bdi></a>', url, text)


def player_link(user: User | None) -> str:
    return link(url_of(User, user.pk), user.display_name) if user else NOTHING


def player_links(users: Iterable[User]) -> str:
    return format_html_join(" · ", "{}", ([player_link(user)] for user in users)) or NOTHING


def may_view(request: HttpRequest, model: type[Model]) -> bool:
    return request.user.has_perm(f"{model._meta.app_label}.view_{model._meta.model_name}")


def number_in(text: str) -> int:
    """The id that a search names, such as `42` or `#42`; else 0, which no row has."""
    digits = text.strip().removeprefix("#")
    return int(digits) if digits.isdecimal() and len(digits) < 19 else 0


def round_link(round_id: int | None) -> str:
    return (
        link(url_of(Round, round_id), _("Round #%(id)s") % {"id": round_id})
        if round_id
        else NOTHING
    )
