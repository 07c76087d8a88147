from games.tournaments.models.entries import Competitor, Pair, Refusal
from games.tournaments.models.matches import PLACES, Board, Match
from games.tournaments.models.rulings import Ruling
from games.tournaments.models.tournaments import CHECK_IN, MAX_PAIRS, FormatName, Status, Tournament

__all__ = [
    "CHECK_IN",
    "MAX_PAIRS",
    "PLACES",
    "Board",
    "Competitor",
    "FormatName",
    "Match",
    "Pair",
    "Refusal",
    "Ruling",
    "Status",
    "Tournament",
]
