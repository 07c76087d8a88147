from django.apps.registry import Apps
from django.core.management import call_command
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

TITLES = [
    (0, "新手", "Newcomer"),
    (30, "学徒", "Apprentice"),
    (100, "牌友", "Regular"),
    (200, "好手", "Adept"),
    (400, "高手", "Expert"),
    (750, "名手", "Veteran"),
    (1200, "大师", "Master"),
    (2000, "宗师", "Grandmaster"),
    (3000, "牌圣", "Legend"),
]


def add_defaults(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    Title = apps.get_model("accounts", "Title")
    for rating, chinese, english in TITLES:
        Title.objects.create(from_rating=rating, name_zh=chinese, name_en=english)


def create_cache(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    call_command("createcachetable", database=schema_editor.connection.alias, verbosity=0)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]
    operations = [
        migrations.RunPython(add_defaults, migrations.RunPython.noop),
        migrations.RunPython(create_cache, migrations.RunPython.noop),
    ]
