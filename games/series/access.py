"""Whether a round is open to a viewer, for every page, route and task."""

from enum import Enum, auto

from accounts.models import User
from games.series.models import Round, Status


class Access(Enum):
    NONE = auto()
    STAKES = auto()
    """Who plays, and for what. No card and no seed."""
    WHOLE = auto()


def access_to(round_: Round, viewer: User | None) -> Access:
    is_player = viewer is not None and any(
        each.user_id == viewer.pk for each in round_.players.all()
    )
    if round_.status == Status.LIVE:
        return Access.STAKES if is_player else Access.NONE
    return Access.WHOLE if is_player or round_.series.room_id is not None else Access.NONE
