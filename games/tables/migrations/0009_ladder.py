from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

MASTERS_ROOMS = [("高手场", "Masters", 50, 300, 100, 3000), ("至尊场", "Champions", 60, 500, 400, 5000)]


def make_ladder(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Give a new site rooms that a lone player can climb. A site in use keeps what it has."""
    if apps.get_model(settings.AUTH_USER_MODEL).objects.exists():
        return
    rooms = apps.get_model("tables", "Room").objects
    rooms.filter(name_en="Middle stakes").delete()
    rooms.filter(name_en="Low stakes").update(
        name_zh="新手场", name_en="Beginners", bots="novice", max_rating=399
    )
    rooms.filter(name_en="Rated series").update(bot_rating=100)
    for chinese, english, position, stake, rating, coins in MASTERS_ROOMS:
        rooms.create(
            name_zh=chinese, name_en=english, position=position, rated=True, bots="master",
            stake=stake, bot_rating=rating, min_rating=rating, min_coins=coins,
        )


class Migration(migrations.Migration):
    dependencies = [("tables", "0008_bot_rating")]
    operations = [migrations.RunPython(make_ladder, migrations.RunPython.noop)]
