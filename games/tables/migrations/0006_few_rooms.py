from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

KEPT = ["Low stakes", "Middle stakes", "Rated, two decks", "Practice, two decks"]


def keep_few_rooms(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Give a new site few rooms, so that its few players meet. A site in use keeps what it has."""
    if apps.get_model(settings.AUTH_USER_MODEL).objects.exists():
        return
    rooms = apps.get_model("tables", "Room").objects
    rooms.exclude(name_en__in=KEPT).delete()
    rooms.filter(name_en="Rated, two decks").update(name_zh="积分场", name_en="Rated series", bots="club")
    rooms.filter(name_en="Practice, two decks").update(name_zh="练习场", name_en="Practice")


class Migration(migrations.Migration):
    dependencies = [("tables", "0005_waiting")]
    operations = [migrations.RunPython(keep_few_rooms, migrations.RunPython.noop)]
