from games.tables.models.rooms import Room
from games.tables.models.tables import Bookmark, Entry, Pulse, Seat, Table

__all__ = ["Bookmark", "Entry", "Pulse", "Room", "Seat", "Table"]
