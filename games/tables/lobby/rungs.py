"""The rooms by which a lone player climbs. A new site has them, and an older one may add them."""

from typing import Any, Final

from games.tables.models import Room

RUNGS: Final[tuple[dict[str, Any], ...]] = (
    {
        "name_zh": "新手场", "name_en": "Beginners", "position": 10, "bots": "novice", "stake": 100,
        "max_rating": 399,
    },
    {
        "name_zh": "高手场", "name_en": "Masters", "position": 50, "bots": "master", "stake": 300,
        "bot_rating": 100, "min_rating": 100, "min_coins": 3000,
    },
    {
        "name_zh": "至尊场", "name_en": "Champions", "position": 60, "bots": "master", "stake": 500,
        "bot_rating": 400, "min_rating": 400, "min_coins": 5000,
    },
)  # fmt: skip


def missing_rungs() -> list[Room]:
    """Return, unsaved, each rung whose name no room has, and whose bots no rated room has."""
    present = set(Room.objects.filter(rated=True).values_list("bots", "bot_rating"))
    rungs = (Room(rated=True, **each) for each in RUNGS)
    names = set(Room.objects.values_list("name_en", flat=True))
    return [
        each
        for each in rungs
        if (each.bots, each.bot_rating) not in present and each.name_en not in names
    ]
