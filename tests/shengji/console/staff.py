"""Staff at the console, through its real pages."""

import secrets

from django.contrib.auth.models import Group
from django.test import Client

from tests.cast import new_player


def new_staff(role="superuser"):
    user = new_player(is_staff=True, is_superuser=role == "superuser")
    user.groups.set(Group.objects.filter(name=role))
    return user


def client_of(user):
    client = Client()
    if user:
        client.force_login(user)
    return client


def confirmed(**fields):
    return {"reason": "A complaint", "token": secrets.token_hex(16), "confirm": ""} | fields


def do(path, role="superuser", **fields):
    return client_of(new_staff(role)).post(f"/admin/{path}/", confirmed(**fields))


def terms_shown(tournament_id):
    """What a form for rating or prizes would carry if it were opened now."""
    page = client_of(new_staff()).get(f"/admin/tournaments/tournament/{tournament_id}/prizes/")
    return page.context["form"].initial["terms"]


def approve(tournament_id, action, role="superuser", **fields):
    path = f"tournaments/tournament/{tournament_id}/{action}"
    return do(path, role, terms=terms_shown(tournament_id), **fields)
