"""Who has a stake in what staff may act upon. Each function gives user ids."""

from django.contrib.auth.models import Group
from django.db.models import Model

from accounts.models import User
from games.tables.models import Table
from games.tables.store.lookups import table_of
from games.tournaments.access import user_ids_with_stake
from games.tournaments.models import Competitor, Tournament


def seated_at(table: Table | None) -> set[int]:
    return set(table.seats.values_list("user", flat=True)) if table else set()


def tournaments_at(table: Table) -> list[Tournament]:
    """The tournament whose match is played at the table, if there is one."""
    return list(Tournament.objects.filter(matches__table=table))


def tournaments_of(user_id: int) -> list[Tournament]:
    """The unfinished tournaments that the player has entered."""
    entered = Competitor.objects.filter(user=user_id, has_entered=True)
    return list(Tournament.objects.filter(pk__in=entered.values("tournament"), closed_at=None))


def interested_in_table(table: Table) -> set[int]:
    """Those who sit at it, and all who play for stakes in its tournament."""
    return seated_at(table).union(*map(user_ids_with_stake, tournaments_at(table)))


def interested_in_player(user_id: int) -> set[int]:
    """The player, their tablemates, and their rivals in any tournament with stakes."""
    rivals = map(user_ids_with_stake, tournaments_of(user_id))
    return {user_id}.union(seated_at(table_of(user_id)), *rivals)


def tournaments_run_by(user_id: int) -> list[Tournament]:
    return list(Tournament.objects.filter(organiser=user_id, closed_at=None))


def interested_in_account(user_id: int) -> set[int]:
    """Those with a stake in the player, or in a tournament that the player organises."""
    entrants = map(user_ids_with_stake, tournaments_run_by(user_id))
    return interested_in_player(user_id).union(*entrants)


def interested_in_setting(setting: Model) -> set[int]:
    """Return a role's members.

    Other settings have none: whoever changes a room or a grant is kept from gaining by it instead.
    """
    if isinstance(setting, Group):
        return set(User.objects.filter(groups=setting).values_list("pk", flat=True))
    return set()
