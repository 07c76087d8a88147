from typing import Any

import django_filters as filters
from django import forms
from django.conf import settings
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from accounts.names.spelling import name_key
from games.history.wording import seat_name
from games.rules.seats import SEATS, Seat, partner_of
from games.series.models import RoundPlayer
from games.tables.models import Room
from games.tables.models.rooms import DECK_CHOICES

PLACES = {
    "bots": Q(round__series__tournament_id=None, is_alone=True),
    "private": Q(round__series__tournament_id=None, is_alone=False),
    "large": Q(round__series__seats__gt=len(SEATS)),
    "tournament": Q(round__series__tournament_id__isnull=False),
}
RESULTS = {
    "won": Q(is_win=True),
    "lost": Q(is_win=False),
    "escaped": Q(round__escape__user=F("user")),
    "unfinished": Q(is_win=None),
}


def _room_choices() -> list[tuple[str, Any]]:
    rooms = [(str(room.pk), room) for room in Room.objects.all()]
    return [
        ("bots", _("Practice with bots")),
        ("private", _("Private table")),
        ("large", _("Five to eight seats")),
        ("tournament", _("Tournament")),
        *rooms,
    ]


def _day(label: Any, lookup: str) -> filters.DateFilter:
    widget = forms.DateInput({"type": "date"})
    return filters.DateFilter("round__started_at", f"date__{lookup}", label=label, widget=widget)


def _bots_called(name: str) -> set[Seat]:
    """The seats whose bot has this in its name, in any of the site's languages."""
    seats = set()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            names = {seat: name_key(seat_name(seat, None)) for seat in SEATS}
        seats |= {seat for seat in SEATS if name_key(name) in names[seat]}
    return seats


def _is_called(field: str, name: str) -> Q:
    is_member = Q(**{f"{field}__name_key__contains": name_key(name), f"{field}__is_guest": False})
    return is_member | Q(**{f"{field}__nickname__icontains": name})


class HistoryFilter(filters.FilterSet):  # type: ignore[misc]
    since = _day(_("First day"), "gte")
    until = _day(_("Last day"), "lte")
    room = filters.ChoiceFilter(
        label=_("Room"), choices=_room_choices, method="in_room", empty_label=_("Any")
    )
    decks = filters.ChoiceFilter(
        "round__series__decks", label=_("Decks"), choices=DECK_CHOICES, empty_label=_("Any")
    )
    partner = filters.CharFilter(label=_("Partner"), method="with_partner", max_length=150)
    result = filters.ChoiceFilter(
        label=_("Result"),
        choices=[
            ("won", _("Won")),
            ("lost", _("Lost")),
            ("escaped", _("Escape")),
            ("unfinished", _("Not played out")),
        ],
        method="with_result",
        empty_label=_("Any"),
    )

    def in_room(self, rows: QuerySet[RoundPlayer], _name: str, room: str) -> QuerySet[RoundPlayer]:
        if room in PLACES:
            return rows.filter(PLACES[room], round__series__room_id=None)
        return rows.filter(round__series__room_id=int(room))

    def with_partner(
        self, rows: QuerySet[RoundPlayer], _name: str, name: str
    ) -> QuerySet[RoundPlayer]:
        facing_bots = [partner_of(seat) for seat in _bots_called(name)]
        same_side = RoundPlayer.objects.filter(
            _is_called("user", name), round=OuterRef("round"), is_win=OuterRef("is_win")
        ).exclude(pk=OuterRef("pk"))
        at_four = Q(round__series__seats=len(SEATS))
        return rows.filter(
            _is_called("partner", name)
            | (at_four & Q(partner=None, seat__in=facing_bots))
            | (~at_four & Exists(same_side))
        )

    def with_result(
        self, rows: QuerySet[RoundPlayer], _name: str, result: str
    ) -> QuerySet[RoundPlayer]:
        return rows.filter(RESULTS[result])
