"""Players for tests, whose ratings and coins came by the books."""

import json
from itertools import count, filterfalse

from django.db import connection

from accounts.models import User, is_name_taken
from accounts.services.ratings import change_ratings
from economy import ledger
from economy.guards import GUARDED_TABLES
from economy.ledger import HOUSE, MINT, Posting, available
from games.tables.models import Room
from shengji.account_export import export_parts

PASSWORD = "tractor-tractor"

_numbers = count(1)


def new_player(name=None, rating=0, coins=5000, **fields):
    # Several processes may store players in one site.
    free = filterfalse(is_name_taken, (f"Player {number}" for number in _numbers))
    user = User.objects.create_user(name or next(free), **fields)
    if rating:
        change_ratings(f"user:{user.pk}:start", {user.pk: rating})
    if coins:
        ledger.post(
            f"user:{user.pk}:welcome", [Posting("welcome", MINT, available(user.pk), coins)]
        )
    return user


def leave_with(user, coins):
    """The house takes the rest of what is available."""
    spare = ledger.wallet_of(user.pk).available - coins
    key = f"user:{user.pk}:spent:{next(_numbers)}"
    ledger.post(key, [Posting("closing", available(user.pk), HOUSE, spare)])


def lift_guards():
    """As someone could who owns the database."""
    with connection.cursor() as cursor:
        for table in GUARDED_TABLES:
            if connection.vendor == "sqlite":
                for action in ("update", "delete", "replace"):
                    cursor.execute(f"DROP TRIGGER IF EXISTS {table}_no_{action}")
            else:
                cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
                cursor.execute(f"DROP TRIGGER IF EXISTS {table}_no_change ON {table}")


def export_of(user):
    return json.loads("".join(export_parts(user)))


def room_without_bots():
    terms = {"rated": True, "stake": 500, "plan": "rounds", "min_coins": 4000, "position": 20}
    return Room.objects.get_or_create(name_zh="中级场", name_en="Middle stakes", defaults=terms)[0]
