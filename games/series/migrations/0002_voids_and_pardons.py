from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def mark_reversed_escapes(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Until now an escape was reversed only with its round."""
    rounds = apps.get_model("series", "Round").objects.filter(pk=models.OuterRef("round"))
    escapes = apps.get_model("series", "Escape").objects
    escapes.filter(round__reversed_at__gte=models.F("at")).update(
        reversed_at=models.Subquery(rounds.values("reversed_at"))
    )


class Migration(migrations.Migration):

    dependencies = [
        ('series', '0001_initial'),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name='round',
            name='round_number',
        ),
        migrations.AddField(
            model_name='escape',
            name='reversed_at',
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name='round',
            name='is_voided',
            field=models.BooleanField(default=False),
        ),
        migrations.AddConstraint(
            model_name='round',
            constraint=models.UniqueConstraint(condition=models.Q(('is_voided', False)), fields=('series', 'number'), name='round_number'),
        ),
        migrations.RunPython(mark_reversed_escapes, migrations.RunPython.noop),
    ]
