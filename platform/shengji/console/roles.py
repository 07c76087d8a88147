"""The ready-made groups. Each has what its work needs; all else is a superuser's."""

from typing import Any, Final

from django.apps import apps as installed
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db import connections
from django.utils.translation import gettext_lazy as _

_EVERYONE: Final = ("view_user", "view_round")
PERMISSIONS: Final = {
    "support": (
        *_EVERYONE, "view_transfer", "view_table", "stop_tables", "view_report", "view_sanction",
    ),
    "moderator": (
        *_EVERYONE, "view_table", "view_report", "close_reports", "view_sanction", "sanction",
        "view_announcement", "add_announcement", "change_announcement", "delete_announcement",
    ),
    "secretary": (*_EVERYONE, "manage_members", "make_sign_in_links", "close_seasons"),
    "treasurer": (
        *_EVERYONE, "view_transfer", "adjust", "give_prizes", "view_grants", "change_grants",
        "view_room", "add_room", "change_room",
    ),
}  # fmt: skip
NAMES: Final = {
    "support": _("Support"),
    "moderator": _("Moderator"),
    "treasurer": _("Treasurer"),
    "secretary": _("Secretary"),
}


def create_groups(using: str, **_: Any) -> None:
    """Create the roles after `migrate`. A group that exists is left as the operator has it."""
    tables = connections[using].introspection.table_names()
    if not {Group._meta.db_table, Permission._meta.db_table} <= set(tables):
        return
    for app in installed.get_app_configs():
        create_permissions(app, verbosity=0, using=using)
    for name, codenames in PERMISSIONS.items():
        group, is_new = Group.objects.using(using).get_or_create(name=name)
        if is_new:
            group.permissions.set(Permission.objects.using(using).filter(codename__in=codenames))
