"""Who has a stake in what staff may act upon. Each function gives user ids."""

from django.contrib.auth.models import Group
from django.db.models import Model

from accounts.models import User
from games.tables.access import table_of
from games.tables.models import Table
from games.tournaments.models import Competitor, Match


def seated_at(table: Table | None) -> set[int]:
    return set(table.seats.values_list("user", flat=True)) if table else set()


def interested_in_table(table: Table | None) -> set[int]:
    """Those who sit at it, and all who play in its tournament."""
    if table is None:
        return set()
    tournament = Match.objects.filter(table=table).values("tournament")
    competitors = Competitor.objects.filter(tournament__in=tournament)
    return seated_at(table) | set(competitors.values_list("user", flat=True))


def interested_in_player(user_id: int) -> set[int]:
    """The player, their tablemates, and their rivals in any tournament that is not over."""
    entered = Competitor.objects.filter(has_entered=True, tournament__closed_at=None)
    rivals = entered.filter(tournament__in=entered.filter(user=user_id).values("tournament"))
    return {user_id, *rivals.values_list("user", flat=True)} | seated_at(table_of(user_id))


def interested_in_setting(setting: Model) -> set[int]:
    """A role's members. Whoever sets up a room or raises a grant is kept from it instead."""
    if isinstance(setting, Group):
        return set(User.objects.filter(groups=setting).values_list("pk", flat=True))
    return set()
