from typing import Any

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from accounts.signals import guest_abandoned


class TablesConfig(AppConfig):
    name = "games.tables"
    verbose_name = _("Rooms and tables")

    def ready(self) -> None:
        guest_abandoned.connect(_free_seat)


def _free_seat(user_id: int, **_: Any) -> None:
    from games.tables.services import give_up_seat

    give_up_seat(user_id)
