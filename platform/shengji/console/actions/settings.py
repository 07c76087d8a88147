"""Deleting a room, a title, an announcement or a role."""

from collections.abc import Collection
from copy import copy
from typing import Any

from django.db.models import Model, ProtectedError
from django.utils.translation import gettext_lazy as _

from accounts.services.officials import OfficialAct
from common.refusals import NotAllowed
from shengji.console.actions.base import StaffActionForm
from shengji.console.actions.interests import interested_in_setting
from shengji.console.actions.people.players import tell_of_new_roles


class DeleteSetting(StaffActionForm[Model]):
    slug, title = "delete", _("Delete")

    def is_permitted(self) -> bool:
        options = self.subject._meta
        return self.staff.has_perm(f"{options.app_label}.delete_{options.model_name}")

    def interested_ids(self) -> Collection[int]:
        return interested_in_setting(self.subject)

    def consequences(self) -> list[Any]:
        return [_("It is deleted for good.")]

    def do(self, act: OfficialAct) -> None:
        act.details = self.subject.__str__
        tell_of_new_roles(self.interested_ids())
        try:
            # Deleting takes the id from the instance, and the log still needs it.
            copy(self.subject).delete()
        except ProtectedError:
            raise NotAllowed(_("It has been used, so it can be closed but not deleted.")) from None
