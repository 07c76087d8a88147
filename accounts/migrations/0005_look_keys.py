from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from accounts.names.lookalikes import look_key


def fill_look_keys(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    users = apps.get_model("accounts", "User").objects
    for pk, username in list(users.values_list("pk", "username")):
        users.filter(pk=pk).update(look_key=look_key(username))


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_real_ids_in_mutes")]
    operations = [
        migrations.AddField(
            model_name="user",
            name="look_key",
            field=models.TextField(default="", editable=False),
        ),
        migrations.RunPython(fill_look_keys, migrations.RunPython.noop),
    ]
