"""Rating and prizes, which only staff can give. Call these under the tournament's lock."""

from accounts.services.officials import OfficialAct
from games.tournaments.models import Ruling, Tournament
from games.tournaments.services.entering import require_entering
from games.tournaments.services.ruling_gate import record


def set_rated(tournament: Tournament, act: OfficialAct, is_rated: bool) -> None:
    require_entering(tournament)
    tournament.set_rated(is_rated)
    _record(tournament, act, Ruling.Kind.RATE if is_rated else Ruling.Kind.UNRATE)


def set_prizes(tournament: Tournament, act: OfficialAct, prizes: list[int]) -> None:
    require_entering(tournament)
    tournament.prizes = prizes
    _record(tournament, act, Ruling.Kind.PRIZES, describe_prizes(prizes))


def describe_prizes(prizes: list[int]) -> str:
    return " / ".join(f"{coins:,}" for coins in prizes) or "0"


def _record(tournament: Tournament, act: OfficialAct, kind: Ruling.Kind, change: str = "") -> None:
    record(
        Ruling(tournament=tournament, by=act.official, kind=kind, reason=act.reason, change=change)
    )
    tournament.save_revised()
