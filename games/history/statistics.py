"""What a profile says of how someone has played."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from django.db.models import F
from django.utils.translation import gettext as _

from accounts.models import User
from games.series.models import Game, Partnership, Results, Role

PARTNERS_SHOWN: Final = 30


class Line(NamedTuple):
    name: str
    rounds: int
    won: int
    kitties: int = 0
    user: User | None = None

    @property
    def percent(self) -> int:
        return round(100 * self.won / self.rounds)


class Statistics(NamedTuple):
    overall: Line
    attacking: Line
    defending: Line
    groups: list[list[Line]]
    """By role, decks, opponents and game, with only the lines that have a round."""
    partners: list[Line]


def statistics_of(player: User, viewer: User | None) -> Statistics:
    rows = list(player.results.all())
    roles = [_sum(str(role.label), (r for r in rows if r.role == role)) for role in Role]
    decks = [
        _sum(_("%d decks") % count, (r for r in rows if r.decks == count))
        for count in sorted({r.decks for r in rows})
    ]
    games = [_sum(str(game.label), (r for r in rows if r.game == game)) for game in Game]
    opponents = [
        _sum(_("Against people"), (r for r in rows if r.opponents)),
        _sum(_("Against bots"), (r for r in rows if not r.opponents)),
    ]
    # In Finding Friends, no person beside the player may mean nobody at all.
    with_bots = _sum(
        _("Bots"), (r for r in rows if not r.partners and r.game != Game.FINDING_FRIENDS)
    )
    groups = [roles, decks, opponents]
    if any(r.game != Game.STANDARD for r in rows):
        groups.append(games)
    return Statistics(
        overall=_sum("", rows),
        attacking=roles[Role.ATTACKER],
        defending=_sum("", (r for r in rows if r.role != Role.ATTACKER)),
        groups=[_played(group) for group in groups],
        partners=_played([*_partners(player, is_own=player == viewer), with_bots]),
    )


def _sum(name: str, some: Iterable[Results]) -> Line:
    rows = list(some)
    return Line(
        name, sum(r.rounds for r in rows), sum(r.won for r in rows), sum(r.kitties for r in rows)
    )


def _played(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.rounds]


def _partners(player: User, is_own: bool) -> list[Line]:
    """Return the most frequent. Others see neither guests nor the rounds of private tables."""
    rows = Partnership.objects.filter(user=player, partner__erased_at=None)
    if is_own:
        counted = rows.annotate(
            played=F("rounds") + F("private_rounds"), wins=F("won") + F("private_won")
        )
    else:
        counted = rows.filter(partner__is_guest=False).annotate(played=F("rounds"), wins=F("won"))
    top = counted.select_related("partner").order_by("-played", "partner_id")[:PARTNERS_SHOWN]
    return [Line(r.partner.display_name, r.played, r.wins, user=r.partner) for r in top]
