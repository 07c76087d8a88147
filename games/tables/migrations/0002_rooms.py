from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

PRACTICE: dict[str, object] = {"bots": "master"}
RATED: dict[str, object] = {"rated": True}
ROOMS = [
    ("初级场", "Low stakes", RATED | {"stake": 100, "bots": "club"}),
    ("中级场", "Middle stakes", RATED | {"stake": 500, "plan": "rounds", "min_coins": 4000}),
    ("高级场", "High stakes", RATED | {"stake": 2000, "plan": "rounds", "min_coins": 20000}),
    ("两副积分场", "Rated, two decks", RATED | {"plan": "rounds"}),
    ("三副积分场", "Rated, three decks", RATED | {"decks": 3, "plan": "rounds"}),
    ("打到 A", "Race to the ace", RATED | {"plan": "target"}),
    ("两副练习场", "Practice, two decks", PRACTICE | {"plan": "target"}),
    ("三副练习场", "Practice, three decks", PRACTICE | {"decks": 3, "plan": "rounds"}),
    ("四副练习场", "Practice, four decks", PRACTICE | {"decks": 4}),
]


def add_defaults(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    Room = apps.get_model("tables", "Room")
    for place, (chinese, english, terms) in enumerate(ROOMS, 1):
        Room.objects.create(name_zh=chinese, name_en=english, position=10 * place, **terms)


class Migration(migrations.Migration):
    dependencies = [("tables", "0001_initial")]
    operations = [migrations.RunPython(add_defaults, migrations.RunPython.noop)]
