"""Finding a table, for every page and socket."""

from collections.abc import Iterable

from accounts.models import Sanction, User
from accounts.services.sanctions import sanction_on
from common.db.sql import rows_of
from games.tables.codes import codes_in
from games.tables.models import Table


def table_by_code(text: str) -> Table | None:
    """Return the table whose code is in a page's or a socket's address."""
    return Table.objects.filter(code__in=codes_in(text)[:1]).first()


def table_for_socket(text: str) -> tuple[int, bool] | None:
    """Return the id of the table with this code, and whether it is open."""
    query = (
        "SELECT id, closed_at IS NULL AND set_aside_at IS NULL FROM tables_table WHERE code = %s"
    )
    found = rows_of(query, next(iter(codes_in(text)), ""))
    return (found[0][0], bool(found[0][1])) if found else None


def table_of(user_id: int | None) -> Table | None:
    """The table at which the user holds a seat, or waits for a bot's."""
    return None if user_id is None else Table.objects.filter(seats__user_id=user_id).first()


def kept_table_of(user_id: int) -> Table | None:
    """The table that keeps a place for the user."""
    return Table.objects.filter(places__user_id=user_id).first()


def table_ids_of(user_id: int) -> list[int]:
    return [each.pk for each in (table_of(user_id), kept_table_of(user_id)) if each]


def may_oversee(user: object) -> bool:
    return (
        isinstance(user, User)
        and user.is_staff
        and user.has_perm("tables.view_table")
        and not sanction_on(user.pk, Sanction.Kind.BAN)
    )


def overseers_among(user_ids: Iterable[int]) -> set[int]:
    return {user.pk for user in User.objects.filter(pk__in=user_ids) if may_oversee(user)}
