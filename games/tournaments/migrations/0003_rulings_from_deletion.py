from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def mark_deletions(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Until now every ruling had a reason, except the withdrawal of a deleted player's pair."""
    apps.get_model("tournaments", "Ruling").objects.filter(reason="").update(is_from_deletion=True)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_officials_and_refusals")]
    operations = [migrations.RunPython(mark_deletions, migrations.RunPython.noop)]
