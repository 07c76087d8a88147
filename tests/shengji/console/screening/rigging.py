"""Rigged rounds, played through the real services."""

from django.db import connection

from shengji.console.models import Case
from shengji.console.screening.cases import screen_players
from tests.games.series.results import play_to
from tests.games.tables.sitting import RoomSitting


def screen_all():
    # PostgreSQL cannot see a test's rows to count them, and would plan as for empty tables.
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    while screen_players():
        pass


def thrown_series(table):
    """Seats 1 and 3 let the others shut them out, four times."""
    for _ in range(4):
        play_to(table, 0)
    return table


def rigged_case(time):
    table = thrown_series(RoomSitting(time, plan="rounds"))
    screen_all()
    return table, Case.objects.get(player=table.users[0])
