from games.tables.models.chat import ChatLine, Report
from games.tables.models.hosts import LastTerms
from games.tables.models.notices import Announcement, Maintenance
from games.tables.models.rooms import Room
from games.tables.models.tables import (
    Audience,
    Bookmark,
    Entry,
    Lag,
    PairOffer,
    Place,
    Pulse,
    Seat,
    Table,
)

__all__ = [
    "Announcement",
    "Audience",
    "Bookmark",
    "ChatLine",
    "Entry",
    "Lag",
    "LastTerms",
    "Maintenance",
    "PairOffer",
    "Place",
    "Pulse",
    "Report",
    "Room",
    "Seat",
    "Table",
]
