from django.db import migrations, models


class Migration(migrations.Migration):
    """Apart from the rows' update: PostgreSQL cannot index a table that has checks pending."""

    dependencies = [("accounts", "0005_look_keys")]
    operations = [
        migrations.AlterField(
            model_name="user",
            name="look_key",
            field=models.TextField(db_index=True, default="", editable=False),
        ),
    ]
