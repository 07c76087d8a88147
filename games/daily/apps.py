from typing import Any

from django.apps import AppConfig

from accounts.signals import guest_signed_in


class DailyConfig(AppConfig):
    name = "games.daily"

    def ready(self) -> None:
        guest_signed_in.connect(_hand_over)


def _hand_over(guest_id: int, user_id: int, **_: Any) -> None:
    from games.daily.services import move_attempts

    move_attempts(guest_id, user_id)
