from django.db import migrations, models
from django.db.migrations.state import StateApps
from django.db.models.functions import JSONArray

import games.series.models

MODELS = ("series", "round")


def list_levels(apps: StateApps, schema_editor: object) -> None:
    for name in MODELS:
        rows = apps.get_model("series", name).objects
        rows.update(levels=JSONArray("side_0_level", "side_1_level"))


class Migration(migrations.Migration):
    dependencies = [("series", "0008_hosting")]

    operations = [
        *(
            migrations.AddField(
                name, "levels", models.JSONField(default=games.series.models.both_at_two)
            )
            for name in MODELS
        ),
        migrations.AddField("round", "named_winners", models.JSONField(default=list)),
        migrations.RunPython(list_levels),
    ]
