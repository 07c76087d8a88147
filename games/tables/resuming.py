"""Going on with a private table's unfinished series."""

from collections.abc import Mapping
from contextlib import suppress

from django.urls import reverse
from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.models import User
from accounts.services.inbox import tell
from common.db.locks import named_lock
from games.rules.refusals import Refused
from games.rules.seats import Seat
from games.series.models import RoundPlayer, Series, Status
from games.series.payoff import Ending
from games.series.terms import Start
from games.tables import seating, services
from games.tables.engine.commands import ChangeTerms
from games.tables.engine.decisions.seating import open_seats
from games.tables.engine.state import Stage, TableState
from games.tables.models import Table


def seat_to_resume(series: Series, user_id: int) -> Seat | None:
    """Return the user's last seat in the series, if they may go on with it.

    They may until they have finished a round that followed it, whatever the others have done.
    """
    is_unfinished = series.status == Status.ABANDONED and series.ending != Ending.RESEATED
    if not (is_unfinished and series.terms.is_private):
        return None
    played = RoundPlayer.objects.filter(user=user_id).order_by("round")
    if played.filter(round__series__resumes=series, round__status=Status.COMPLETE).exists():
        return None
    return played.filter(round__series=series).values_list("seat", flat=True).last()


def resume(series: Series, user: User, seat: Seat) -> Table:
    """Return the one table at which it goes on, with the user in their old seat if that is free."""
    with named_lock(f"resume:{series.pk}"):
        for table in Table.objects.filter(resumes=series, closed_at=None, set_aside_at=None):
            state = services.load(table.pk)
            if state.terms.resumed_id == series.pk:
                if state.seat_of(user.pk) is None and seat in open_seats(state):
                    with suppress(Refused):
                        seating.take_seat(table.pk, user.pk, seat)
                return table
            if _was_reseated_from(series, state.terms.resumed_id):
                return table
        return _set_table(series, user, seat)


def _was_reseated_from(series: Series, later_id: int | None) -> bool:
    """Whether a series that ended with a change of seats leads back to this one."""
    while later := Series.objects.filter(pk=later_id or 0, ending=Ending.RESEATED).first():
        if (later_id := later.resumes_id) == series.pk:
            return True
    return False


def _can_go_on_at(state: TableState, user: User, players: Mapping[Seat, int]) -> bool:
    """Whether the user hosts a table that is gathering, at which all sit as they did then."""
    is_gathering = state.terms.is_private and state.stage is Stage.GATHERING
    return is_gathering and state.host == user.pk and state.people.items() <= players.items()


def _set_table(series: Series, user: User, seat: Seat) -> Table:
    start = Start(series.progress, series.terms.first_levels, series.pk)
    terms, players = replace(series.terms, start=start), series.rounds.latest("pk").user_ids()
    held = seating.seated_state(user.pk)
    if held and _can_go_on_at(held, user, players):
        services.submit(held, user.pk, ChangeTerms(terms))
        table, present = Table.objects.get(pk=held.id), set(held.people.values())
    else:
        table, present = seating.open_table(terms, user.pk, seat), {user.pk}
    Table.objects.filter(pk=table.pk).update(resumes=series)
    others = set(players.values()) - present
    words = {"name": user.display_name, "id": series.pk}
    tell(
        others,
        lambda: (
            _("%(name)s wants to go on with series #%(id)d. Press Resume to take your seat.")
            % words
        ),
        reverse("series", args=[series.pk]),
        sender=user,
    )
    return table
