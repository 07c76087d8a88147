"""Giving an older site the rooms that a new one has for lone players."""

from collections.abc import Collection
from typing import Any

from django.utils.translation import gettext_lazy as _

from accounts.services.officials import OfficialAct
from common.db.locks import named_lock
from common.refusals import NotAllowed
from games.tables.lobby.rungs import missing_rungs
from games.tables.models import Room
from games.tables.wording import describe_terms
from shengji.console.actions.base import NO_LONGER, StaffActionForm
from shengji.console.formatting import url_of


class AddLadder(StaffActionForm[None]):
    slug, title, permission = "add-ladder", _("Add the ladder's rooms"), "tables.add_room"
    usual_reason = _("So that someone who plays alone can climb")

    def interested_ids(self) -> Collection[int]:
        """Nobody chooses these rooms' terms, so nobody is kept from playing in them."""
        return ()

    def applies(self) -> bool:
        return bool(missing_rungs())

    def consequences(self) -> list[Any]:
        rooms = [_describe(room) for room in missing_rungs()]
        return [*rooms, _("Your other rooms stay as they are. Close any that few people use.")]

    def do(self, act: OfficialAct) -> None:
        with named_lock(self.slug):
            if not (rooms := Room.objects.bulk_create(missing_rungs())):
                raise NotAllowed(NO_LONGER)
        act.details = lambda: ", ".join(map(str, rooms))

    def next_url(self) -> str:
        return url_of(Room)


def _describe(room: Room) -> str:
    parts = [*describe_terms(room.terms), _("Stake %s") % f"{room.stake:,}"]
    if room.min_rating is not None:
        parts.append(_("From a rating of %d") % room.min_rating)
    return f"{room}: {' · '.join(parts)}"
