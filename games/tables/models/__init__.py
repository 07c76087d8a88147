from games.tables.models.chat import ChatLine, Report
from games.tables.models.rooms import Room
from games.tables.models.tables import Bookmark, Entry, Pulse, Seat, Table

__all__ = ["Bookmark", "ChatLine", "Entry", "Pulse", "Report", "Room", "Seat", "Table"]
