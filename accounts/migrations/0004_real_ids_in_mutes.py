from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def drop_impossible_ids(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A list of muted players could hold numbers of any size, which name nobody."""
    users = apps.get_model("accounts", "User").objects
    for user in users.filter(preferences__has_key="muted").iterator():
        muted = [each for each in user.preferences["muted"] if 1 <= each <= 2**53]
        if muted != user.preferences["muted"]:
            users.filter(pk=user.pk).update(preferences=user.preferences | {"muted": muted})


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_mail_failures")]
    operations = [migrations.RunPython(drop_impossible_ids, migrations.RunPython.noop)]
