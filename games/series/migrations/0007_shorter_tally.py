from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("series", "0006_count_results")]
    operations = [
        migrations.RemoveField(model_name="tally", name=name)
        for name in ("attacked", "attacks_won", "defences_won", "defended", "kitties_taken")
    ]
