from django.db import migrations


class Migration(migrations.Migration):
    """It stands alone, since PostgreSQL alters no table whose rows the transaction has changed."""

    dependencies = [("series", "0009_levels_by_team")]

    operations = [
        migrations.RemoveField(model, field)
        for model in ("series", "round")
        for field in ("side_0_level", "side_1_level")
    ]
