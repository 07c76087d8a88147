"""Whether a round is open to a viewer, for every page, route and task."""

from datetime import date
from enum import Enum, auto
from typing import Final

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.crypto import constant_time_compare

from accounts.models import User
from accounts.services.club import site_today
from games.series.models import Round, RoundPlayer, Series, Status

# Of a daily deal's rounds, only the ranked are public.
_IS_RANKED_AND_LIVE: Final = Q(status=Status.LIVE, series__is_public=True)


class Access(Enum):
    NONE = auto()
    STAKES = auto()
    """Who plays, and for what. No card and no seed."""
    OVERSEEN = auto()
    """All of a private round, for staff. They get no key with which to pass it on."""
    WHOLE = auto()


def is_open(viewer: User | None, to_round: str = "") -> Q:
    """Match the rounds that are finished, unsealed, no spoiler, and either public or the viewer's.

    `to_round` is the lookup that leads to the round from another model.
    """
    played = RoundPlayer.objects.filter(
        round=OuterRef(f"{to_round}pk"), user=viewer.pk if viewer else 0
    )
    is_theirs_to_see = Q(**{f"{to_round}series__is_public": True}) | Q(Exists(played))
    return _is_over(to_round) & _spoils_nothing(viewer, to_round) & is_theirs_to_see


def open_rounds(viewer: User | None) -> QuerySet[Round]:
    return Round.objects.filter(is_open(viewer))


def rounds_open_to_staff(staff: User | None = None) -> QuerySet[Round]:
    """Return every finished and unsealed round, private ones too, but none that is a spoiler."""
    return Round.objects.filter(_is_over(), _spoils_nothing(staff))


def open_series(viewer: User | None) -> QuerySet[Series]:
    return Series.objects.filter(Exists(open_rounds(viewer).filter(series=OuterRef("pk"))))


def access_to(round_: Round, viewer: User | None, share_key: str = "") -> Access:
    would_spoil = round_.day and could_spoil(round_.day, viewer)
    if round_.status == Status.LIVE or round_.is_sealed or would_spoil:
        is_player = viewer is not None and round_.players.filter(user=viewer).exists()
        return Access.STAKES if is_player else Access.NONE
    is_shared = constant_time_compare(share_key, round_.share_key)
    if is_shared or open_rounds(viewer).filter(pk=round_.pk):
        return Access.WHOLE
    return Access.OVERSEEN if oversees_rounds(viewer) else Access.NONE


def could_spoil(day: date, viewer: User | None) -> bool:
    """Whether the viewer could still be ranked for this day's deal, and so may see none of it.

    That is today's, or one that they are playing as midnight passes, unless they have finished it.
    """
    theirs = Round.objects.filter(day=day, players__user=viewer.pk if viewer else 0)
    may_be_ranked = day >= site_today() or theirs.filter(_IS_RANKED_AND_LIVE).exists()
    return may_be_ranked and not theirs.filter(status=Status.COMPLETE).exists()


def oversees_rounds(viewer: User | None) -> bool:
    return viewer is not None and viewer.is_staff and viewer.has_perm("series.view_round")


def _is_over(to_round: str = "") -> Q:
    return ~Q(**{f"{to_round}status": Status.LIVE}) & Q(**{f"{to_round}is_sealed": False})


def _spoils_nothing(viewer: User | None, to_round: str = "") -> Q:
    """Match the rounds for which `could_spoil` is false."""
    day = f"{to_round}day"
    theirs = Round.objects.filter(day=OuterRef(day), players__user=viewer.pk if viewer else 0)
    has_passed = Q(**{f"{day}__lt": site_today()}) & ~Exists(theirs.filter(_IS_RANKED_AND_LIVE))
    return Q(**{day: None}) | has_passed | Exists(theirs.filter(status=Status.COMPLETE))
