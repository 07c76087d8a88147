from typing import Any

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from accounts.signals import guest_signed_in, table_preferences_changed


class TablesConfig(AppConfig):
    name = "games.tables"
    verbose_name = _("Rooms and tables")

    def ready(self) -> None:
        guest_signed_in.connect(_hand_over)
        table_preferences_changed.connect(_show_preferences)


def _hand_over(guest_id: int, user_id: int, **_: Any) -> None:
    from games.series.guests import move_rounds
    from games.tables.seating import give_up_seat

    give_up_seat(guest_id)
    move_rounds(guest_id, user_id)


def _show_preferences(user_id: int, **_: Any) -> None:
    from games.tables.store.revisions import mark_roster_changed

    mark_roster_changed(user_id)
